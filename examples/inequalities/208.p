include('ordered_ring.ax').
fof(c_e, hypothesis, leq(c,e)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(min(c,min(c,minus(g))), abs(min(e,minus(d))))).
