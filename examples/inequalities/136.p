include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(c_f, hypothesis, leq(c,f)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(times(abs(g),times(abs(e),times(min(min(min(c,min(d,g)),a),plus(c,minus(h))),abs(g)))), max(max(h,times(max(g,times(abs(times(abs(g),min(min(min(h,f),g),plus(f,minus(d))))),abs(e))),abs(g))),b))).
