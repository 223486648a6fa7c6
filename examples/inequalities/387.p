include('ordered_ring.ax').
fof(b_e, hypothesis, leq(b,e)).
fof(b_f, hypothesis, leq(b,f)).
fof(c_g, hypothesis, leq(c,g)).
fof(goal, conjecture, leq(min(plus(plus(min(b,c),c),times(min(minus(e),d),abs(d))),b), plus(times(minus(b),abs(d)),plus(min(g,f),g)))).
