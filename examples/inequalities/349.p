include('ordered_ring.ax').
fof(b_e, hypothesis, leq(b,e)).
fof(b_f, hypothesis, leq(b,f)).
fof(b_g, hypothesis, leq(b,g)).
fof(c_e, hypothesis, leq(c,e)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(plus(min(h,min(min(min(b,b),a),max(minus(plus(g,times(abs(d),min(e,g)))),d))),f), plus(min(max(f,minus(plus(g,times(min(c,b),abs(d))))),min(max(h,f),e)),f))).
