include('ordered_ring.ax').
fof(b_e, hypothesis, leq(b,e)).
fof(b_f, hypothesis, leq(b,f)).
fof(c_g, hypothesis, leq(c,g)).
fof(c_h, hypothesis, leq(c,h)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(max(min(d,d),min(e,plus(plus(min(times(d,abs(e)),d),minus(min(max(plus(h,times(abs(a),e)),g),times(f,abs(f))))),d))), max(min(e,e),plus(d,plus(min(times(abs(e),f),f),abs(minus(min(max(c,plus(c,times(b,abs(a)))),times(b,abs(f)))))))))).
