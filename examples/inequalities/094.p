include('ordered_ring.ax').
fof(b_e, hypothesis, leq(b,e)).
fof(b_f, hypothesis, leq(b,f)).
fof(b_g, hypothesis, leq(b,g)).
fof(c_f, hypothesis, leq(c,f)).
fof(c_h, hypothesis, leq(c,h)).
fof(goal, conjecture, leq(min(plus(plus(plus(plus(b,c),min(a,b)),a),minus(h)),b), min(plus(plus(max(plus(e,plus(f,f)),g),a),minus(c)),abs(abs(abs(g)))))).
