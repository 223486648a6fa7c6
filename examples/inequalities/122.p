include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(b_e, hypothesis, leq(b,e)).
fof(goal, conjecture, leq(times(times(min(g,max(b,times(abs(a),a))),abs(b)),abs(e)), times(abs(e),times(max(e,times(g,abs(a))),abs(b))))).
