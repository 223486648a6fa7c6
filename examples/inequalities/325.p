include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(a_h, hypothesis, leq(a,h)).
fof(c_e, hypothesis, leq(c,e)).
fof(c_g, hypothesis, leq(c,g)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(minus(abs(max(min(plus(plus(h,e),minus(c)),min(h,max(minus(d),f))),h))), max(minus(min(min(min(max(a,minus(e)),d),e),plus(minus(g),min(plus(c,a),f)))),b))).
