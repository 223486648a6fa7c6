include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(c_g, hypothesis, leq(c,g)).
fof(d_g, hypothesis, leq(d,g)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(plus(g,min(minus(e),plus(a,max(plus(c,d),d)))), plus(min(minus(a),plus(a,max(h,plus(g,g)))),g))).
