include('ordered_ring.ax').
fof(b_e, hypothesis, leq(b,e)).
fof(b_h, hypothesis, leq(b,h)).
fof(goal, conjecture, leq(min(min(times(abs(g),min(g,max(b,minus(plus(e,c))))),a),e), max(times(max(max(minus(plus(c,b)),h),f),abs(g)),h))).
