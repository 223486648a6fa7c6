include('ordered_ring.ax').
fof(b_f, hypothesis, leq(b,f)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(plus(times(abs(d),times(plus(h,min(plus(minus(f),e),d)),abs(a))),d), plus(times(abs(times(abs(a),plus(h,min(abs(plus(e,minus(b))),e)))),abs(d)),f))).
