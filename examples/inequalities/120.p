include('ordered_ring.ax').
fof(c_h, hypothesis, leq(c,h)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(plus(f,times(abs(c),min(plus(minus(h),times(abs(a),d)),d))), plus(f,times(abs(c),plus(max(a,minus(c)),times(g,abs(a))))))).
