include('ordered_ring.ax').
fof(b_e, hypothesis, leq(b,e)).
fof(c_e, hypothesis, leq(c,e)).
fof(goal, conjecture, leq(min(g,times(min(d,min(b,c)),abs(f))), times(min(e,e),abs(f)))).
