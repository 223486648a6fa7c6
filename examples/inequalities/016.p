include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(a_h, hypothesis, leq(a,h)).
fof(b_e, hypothesis, leq(b,e)).
fof(b_f, hypothesis, leq(b,f)).
fof(goal, conjecture, leq(min(max(minus(times(abs(b),max(h,h))),times(abs(d),min(plus(min(a,a),b),min(b,plus(e,minus(e)))))),h), max(minus(times(abs(b),max(a,a))),times(min(abs(plus(minus(b),e)),plus(e,f)),abs(d))))).
