include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(a_g, hypothesis, leq(a,g)).
fof(b_e, hypothesis, leq(b,e)).
fof(c_e, hypothesis, leq(c,e)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(max(max(plus(min(d,a),a),plus(c,d)),max(plus(max(a,d),a),min(b,c))), max(max(plus(min(g,g),e),plus(e,d)),max(abs(plus(max(g,g),g)),max(d,e))))).
