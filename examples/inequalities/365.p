include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(c_g, hypothesis, leq(c,g)).
fof(goal, conjecture, leq(minus(max(max(plus(a,g),d),g)), minus(max(plus(c,a),a)))).
