include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(plus(min(c,a),min(d,plus(d,plus(d,a)))), plus(plus(plus(e,a),d),h))).
