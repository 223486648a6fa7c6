include('ordered_ring.ax').
fof(b_g, hypothesis, leq(b,g)).
fof(b_h, hypothesis, leq(b,h)).
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(min(minus(max(plus(g,max(g,h)),b)),minus(times(minus(d),abs(h)))), min(minus(times(minus(e),abs(h))),minus(plus(g,max(b,b)))))).
