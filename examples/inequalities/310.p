include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(a_g, hypothesis, leq(a,g)).
fof(b_g, hypothesis, leq(b,g)).
fof(b_h, hypothesis, leq(b,h)).
fof(c_g, hypothesis, leq(c,g)).
fof(goal, conjecture, leq(times(max(minus(plus(g,max(plus(g,minus(a)),plus(minus(max(b,min(g,c))),h)))),minus(f)),abs(h)), times(max(minus(plus(max(plus(minus(g),g),min(plus(minus(max(g,g)),b),h)),c)),minus(min(a,b))),abs(h)))).
