include('ordered_ring.ax').
fof(b_e, hypothesis, leq(b,e)).
fof(b_g, hypothesis, leq(b,g)).
fof(goal, conjecture, leq(plus(b,plus(c,b)), abs(plus(plus(c,g),e)))).
