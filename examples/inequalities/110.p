include('ordered_ring.ax').
fof(b_e, hypothesis, leq(b,e)).
fof(c_f, hypothesis, leq(c,f)).
fof(goal, conjecture, leq(times(times(abs(b),max(b,c)),abs(h)), times(abs(h),times(max(e,f),abs(b))))).
