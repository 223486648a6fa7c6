include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(goal, conjecture, leq(min(min(times(abs(a),a),g),f), times(abs(a),e))).
