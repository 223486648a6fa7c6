include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(a_g, hypothesis, leq(a,g)).
fof(b_e, hypothesis, leq(b,e)).
fof(c_f, hypothesis, leq(c,f)).
fof(c_h, hypothesis, leq(c,h)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(max(c,plus(max(b,plus(c,minus(f))),times(min(min(a,d),a),abs(h)))), max(f,abs(plus(max(e,plus(h,minus(a))),times(min(abs(g),g),abs(h))))))).
