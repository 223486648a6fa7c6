include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(b_e, hypothesis, leq(b,e)).
fof(c_e, hypothesis, leq(c,e)).
fof(c_f, hypothesis, leq(c,f)).
fof(goal, conjecture, leq(minus(min(minus(plus(min(b,c),c)),abs(g))), minus(min(min(a,minus(plus(min(e,e),f))),g)))).
