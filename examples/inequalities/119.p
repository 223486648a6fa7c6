include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(a_g, hypothesis, leq(a,g)).
fof(b_f, hypothesis, leq(b,f)).
fof(b_g, hypothesis, leq(b,g)).
fof(c_g, hypothesis, leq(c,g)).
fof(c_h, hypothesis, leq(c,h)).
fof(goal, conjecture, leq(min(plus(min(plus(d,max(times(c,abs(d)),minus(plus(g,f)))),f),c),min(b,minus(plus(plus(e,g),g)))), min(plus(c,plus(d,max(minus(plus(b,b)),times(abs(d),h)))),min(minus(plus(a,min(g,plus(c,a)))),f)))).
