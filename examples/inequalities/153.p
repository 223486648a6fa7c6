include('ordered_ring.ax').
fof(b_h, hypothesis, leq(b,h)).
fof(c_e, hypothesis, leq(c,e)).
fof(goal, conjecture, leq(plus(plus(times(abs(e),b),minus(plus(d,e))),plus(h,c)), plus(max(plus(abs(times(abs(e),h)),minus(plus(c,d))),d),plus(e,h)))).
