include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(c_g, hypothesis, leq(c,g)).
fof(goal, conjecture, leq(minus(plus(max(min(h,times(abs(a),g)),d),d)), minus(plus(d,min(a,times(abs(a),c)))))).
