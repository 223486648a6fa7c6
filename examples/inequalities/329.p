include('ordered_ring.ax').
fof(c_e, hypothesis, leq(c,e)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(times(plus(times(minus(minus(c)),abs(e)),plus(d,b)),abs(b)), times(plus(times(minus(minus(abs(e))),abs(e)),plus(b,h)),abs(b)))).
