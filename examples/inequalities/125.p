include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(a_g, hypothesis, leq(a,g)).
fof(b_f, hypothesis, leq(b,f)).
fof(b_g, hypothesis, leq(b,g)).
fof(c_f, hypothesis, leq(c,f)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(min(d,plus(c,min(f,max(c,min(c,minus(plus(f,max(c,plus(plus(min(max(g,f),f),g),e))))))))), plus(max(max(h,f),minus(plus(f,plus(plus(min(d,max(b,b)),a),a)))),c))).
