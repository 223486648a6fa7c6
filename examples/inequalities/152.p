include('ordered_ring.ax').
fof(b_e, hypothesis, leq(b,e)).
fof(c_g, hypothesis, leq(c,g)).
fof(goal, conjecture, leq(plus(c,minus(min(plus(abs(g),c),e))), plus(minus(min(plus(c,c),b)),c))).
