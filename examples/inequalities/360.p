include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(b_h, hypothesis, leq(b,h)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(plus(plus(max(a,d),times(abs(b),min(b,b))),plus(e,plus(a,min(minus(e),h)))), abs(plus(plus(times(abs(b),h),max(e,h)),plus(e,plus(e,minus(d))))))).
