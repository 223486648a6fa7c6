include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(b_e, hypothesis, leq(b,e)).
fof(b_h, hypothesis, leq(b,h)).
fof(c_f, hypothesis, leq(c,f)).
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(max(plus(a,minus(abs(plus(minus(plus(min(minus(min(e,e)),c),a)),h)))),d), max(e,plus(minus(plus(minus(plus(a,min(minus(min(b,a)),f))),b)),a)))).
