include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(b_e, hypothesis, leq(b,e)).
fof(b_f, hypothesis, leq(b,f)).
fof(c_g, hypothesis, leq(c,g)).
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(min(b,min(f,minus(max(times(abs(d),plus(e,abs(minus(plus(c,b))))),plus(h,e))))), min(f,minus(min(b,min(max(times(abs(d),plus(e,minus(plus(g,e)))),plus(min(a,a),d)),f)))))).
