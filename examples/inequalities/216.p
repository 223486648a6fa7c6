include('ordered_ring.ax').
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(times(abs(c),plus(times(minus(max(h,plus(h,abs(h)))),abs(a)),f)), times(abs(c),plus(f,abs(max(times(abs(a),abs(max(b,minus(max(d,plus(d,d)))))),h)))))).
