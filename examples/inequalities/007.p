include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(a_g, hypothesis, leq(a,g)).
fof(c_e, hypothesis, leq(c,e)).
fof(goal, conjecture, leq(min(plus(b,min(c,a)),min(plus(max(a,a),a),e)), min(plus(a,max(g,max(g,g))),plus(b,max(f,min(e,e)))))).
