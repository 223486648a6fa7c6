include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(a_h, hypothesis, leq(a,h)).
fof(c_e, hypothesis, leq(c,e)).
fof(c_f, hypothesis, leq(c,f)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(min(min(c,minus(plus(b,max(abs(min(minus(a),e)),a)))),plus(a,d)), abs(min(abs(plus(h,f)),min(minus(plus(b,min(min(c,minus(h)),h))),f))))).
