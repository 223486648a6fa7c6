include('ordered_ring.ax').
fof(b_h, hypothesis, leq(b,h)).
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(plus(min(min(plus(c,times(abs(f),min(minus(plus(f,e)),times(abs(a),b)))),b),g),c), plus(abs(plus(times(min(times(h,abs(a)),minus(plus(f,d))),abs(f)),c)),c))).
