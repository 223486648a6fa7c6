include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(b_h, hypothesis, leq(b,h)).
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(plus(b,min(min(a,min(times(d,abs(c)),max(a,times(abs(e),b)))),a)), plus(h,abs(max(min(max(times(abs(e),h),f),times(e,abs(c))),c))))).
