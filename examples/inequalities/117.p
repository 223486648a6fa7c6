include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(goal, conjecture, leq(min(c,a), abs(abs(g)))).
