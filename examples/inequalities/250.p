include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(b_g, hypothesis, leq(b,g)).
fof(goal, conjecture, leq(times(abs(a),plus(g,min(min(a,b),b))), max(f,times(abs(a),plus(min(g,e),g))))).
