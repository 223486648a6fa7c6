include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(c_e, hypothesis, leq(c,e)).
fof(c_g, hypothesis, leq(c,g)).
fof(c_h, hypothesis, leq(c,h)).
fof(goal, conjecture, leq(min(plus(c,c),times(abs(d),times(times(plus(minus(g),minus(max(b,g))),abs(d)),abs(f)))), max(min(plus(h,e),times(abs(d),times(abs(f),times(abs(d),plus(minus(min(c,d)),minus(a)))))),a))).
