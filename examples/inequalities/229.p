include('ordered_ring.ax').
fof(b_g, hypothesis, leq(b,g)).
fof(c_e, hypothesis, leq(c,e)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(plus(b,min(times(abs(e),minus(times(abs(d),minus(d)))),c)), plus(min(times(max(minus(times(abs(d),minus(g))),c),abs(e)),e),abs(max(g,g))))).
