include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(c_g, hypothesis, leq(c,g)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(plus(d,plus(plus(d,c),a)), abs(plus(plus(e,plus(g,abs(g))),d)))).
