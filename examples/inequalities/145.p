include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(b_e, hypothesis, leq(b,e)).
fof(c_e, hypothesis, leq(c,e)).
fof(c_f, hypothesis, leq(c,f)).
fof(c_h, hypothesis, leq(c,h)).
fof(goal, conjecture, leq(plus(minus(max(a,plus(plus(min(e,f),h),times(abs(e),min(g,e))))),min(h,min(min(b,minus(h)),a))), plus(minus(plus(plus(min(c,b),h),times(abs(e),min(a,c)))),min(minus(min(c,c)),e)))).
