include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(c_g, hypothesis, leq(c,g)).
fof(goal, conjecture, leq(min(h,max(min(c,a),min(c,b))), max(min(g,g),g))).
