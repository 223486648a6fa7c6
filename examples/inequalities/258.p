include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(b_g, hypothesis, leq(b,g)).
fof(c_e, hypothesis, leq(c,e)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(plus(min(c,d),plus(e,plus(minus(plus(plus(g,times(max(minus(min(min(times(a,abs(b)),b),c)),b),abs(e))),c)),c))), plus(e,plus(plus(minus(min(b,plus(plus(times(abs(e),minus(min(g,times(h,abs(b))))),d),c))),c),e)))).
