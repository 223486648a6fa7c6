include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(goal, conjecture, leq(plus(times(minus(times(abs(h),times(abs(g),e))),abs(b)),g), plus(g,times(minus(times(times(abs(g),a),abs(h))),abs(b))))).
