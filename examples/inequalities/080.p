include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_g, hypothesis, leq(d,g)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(plus(minus(e),times(abs(g),minus(min(max(a,max(g,f)),h)))), plus(times(abs(g),minus(min(max(min(a,b),d),d))),minus(d)))).
