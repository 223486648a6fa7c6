include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(a_h, hypothesis, leq(a,h)).
fof(b_g, hypothesis, leq(b,g)).
fof(c_g, hypothesis, leq(c,g)).
fof(goal, conjecture, leq(plus(plus(a,max(a,plus(b,minus(g)))),plus(times(abs(a),min(plus(a,min(b,b)),h)),b)), plus(abs(plus(h,max(max(plus(b,minus(c)),f),h))),plus(times(abs(a),max(h,abs(plus(g,g)))),b)))).
