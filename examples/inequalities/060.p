include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(c_e, hypothesis, leq(c,e)).
fof(c_f, hypothesis, leq(c,f)).
fof(c_h, hypothesis, leq(c,h)).
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(min(a,plus(c,plus(plus(min(c,plus(a,a)),plus(c,d)),d))), plus(plus(plus(plus(e,e),min(h,plus(g,a))),d),f))).
