include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(b_e, hypothesis, leq(b,e)).
fof(c_f, hypothesis, leq(c,f)).
fof(c_h, hypothesis, leq(c,h)).
fof(goal, conjecture, leq(min(minus(times(abs(f),min(minus(min(plus(c,c),b)),e))),b), minus(min(times(min(a,minus(min(e,plus(h,f)))),abs(f)),h)))).
