include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(b_e, hypothesis, leq(b,e)).
fof(goal, conjecture, leq(plus(max(a,plus(minus(e),b)),f), plus(max(abs(g),plus(abs(minus(b)),b)),f))).
