include('ordered_ring.ax').
fof(b_h, hypothesis, leq(b,h)).
fof(c_e, hypothesis, leq(c,e)).
fof(c_g, hypothesis, leq(c,g)).
fof(goal, conjecture, leq(plus(minus(plus(max(plus(a,max(f,plus(e,g))),minus(c)),h)),c), max(plus(c,minus(plus(max(plus(plus(c,g),a),min(a,minus(g))),b))),c))).
