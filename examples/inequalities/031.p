include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(a_f, hypothesis, leq(a,f)).
fof(goal, conjecture, leq(minus(min(abs(e),abs(max(times(abs(a),plus(e,max(max(f,e),e))),g)))), minus(min(times(abs(a),plus(max(a,a),e)),a)))).
