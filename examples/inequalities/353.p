include('ordered_ring.ax').
fof(b_h, hypothesis, leq(b,h)).
fof(c_e, hypothesis, leq(c,e)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(times(min(times(abs(h),b),times(abs(e),max(min(d,h),c))),abs(c)), times(min(times(abs(e),max(e,f)),times(abs(h),h)),abs(c)))).
