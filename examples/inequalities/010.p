include('ordered_ring.ax').
fof(c_f, hypothesis, leq(c,f)).
fof(c_g, hypothesis, leq(c,g)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(min(times(plus(plus(min(a,d),d),times(min(b,min(c,d)),abs(e))),abs(h)),minus(plus(d,g))), min(minus(min(plus(d,c),g)),times(plus(plus(abs(e),g),times(min(g,f),abs(e))),abs(h))))).
