include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(b_e, hypothesis, leq(b,e)).
fof(b_g, hypothesis, leq(b,g)).
fof(c_e, hypothesis, leq(c,e)).
fof(c_g, hypothesis, leq(c,g)).
fof(goal, conjecture, leq(min(min(min(a,min(b,c)),minus(g)),b), min(min(min(min(g,e),f),abs(minus(c))),e))).
