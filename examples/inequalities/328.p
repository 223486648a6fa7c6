include('ordered_ring.ax').
fof(b_e, hypothesis, leq(b,e)).
fof(b_g, hypothesis, leq(b,g)).
fof(c_g, hypothesis, leq(c,g)).
fof(goal, conjecture, leq(min(min(max(b,max(b,c)),b),h), abs(max(max(g,g),e)))).
