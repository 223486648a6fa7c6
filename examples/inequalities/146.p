include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(a_g, hypothesis, leq(a,g)).
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(times(abs(e),times(abs(f),plus(min(min(e,plus(min(b,min(a,g)),a)),c),d))), times(times(plus(e,plus(e,g)),abs(f)),abs(e)))).
