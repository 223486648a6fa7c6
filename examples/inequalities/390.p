include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(a_g, hypothesis, leq(a,g)).
fof(b_g, hypothesis, leq(b,g)).
fof(goal, conjecture, leq(times(abs(e),minus(max(abs(abs(minus(minus(plus(plus(e,g),a))))),max(minus(b),f)))), times(abs(e),minus(max(minus(minus(plus(plus(a,a),a))),minus(g)))))).
