include('ordered_ring.ax').
fof(c_g, hypothesis, leq(c,g)).
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(plus(times(abs(f),plus(minus(times(abs(d),plus(times(abs(b),e),g))),minus(abs(times(minus(c),abs(g)))))),f), max(c,plus(times(plus(abs(minus(times(plus(g,times(abs(b),d)),abs(d)))),minus(times(minus(g),abs(g)))),abs(f)),f)))).
