include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(a_g, hypothesis, leq(a,g)).
fof(b_g, hypothesis, leq(b,g)).
fof(c_e, hypothesis, leq(c,e)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(minus(plus(plus(g,e),plus(g,plus(plus(e,g),a)))), minus(plus(plus(plus(plus(a,min(a,a)),a),d),plus(b,c))))).
