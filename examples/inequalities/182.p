include('ordered_ring.ax').
fof(c_e, hypothesis, leq(c,e)).
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(times(abs(a),max(c,d)), times(abs(a),abs(abs(max(e,e)))))).
