include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(a_h, hypothesis, leq(a,h)).
fof(c_e, hypothesis, leq(c,e)).
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(plus(a,max(times(minus(minus(plus(e,plus(a,h)))),abs(g)),max(times(abs(e),min(d,c)),minus(g)))), plus(a,max(max(d,times(minus(minus(max(plus(e,plus(h,abs(h))),a))),abs(g))),max(times(abs(e),min(e,e)),minus(a)))))).
