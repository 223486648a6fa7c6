include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(b_h, hypothesis, leq(b,h)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(max(plus(times(abs(c),min(d,plus(minus(h),d))),times(abs(g),b)),a), max(plus(times(abs(c),plus(minus(a),g)),times(h,abs(g))),h))).
