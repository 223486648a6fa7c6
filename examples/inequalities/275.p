include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(a_g, hypothesis, leq(a,g)).
fof(b_h, hypothesis, leq(b,h)).
fof(c_e, hypothesis, leq(c,e)).
fof(goal, conjecture, leq(max(min(g,a),plus(plus(c,plus(d,min(e,plus(a,plus(plus(a,a),c))))),b)), max(f,plus(h,plus(c,max(e,plus(d,abs(abs(max(f,plus(a,plus(plus(max(a,g),a),e)))))))))))).
