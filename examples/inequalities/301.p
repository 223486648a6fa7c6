include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(c_f, hypothesis, leq(c,f)).
fof(c_h, hypothesis, leq(c,h)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_g, hypothesis, leq(d,g)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(plus(c,min(a,plus(c,max(plus(f,times(min(max(c,a),d),abs(g))),min(plus(c,d),d))))), plus(plus(c,max(max(plus(f,times(min(abs(max(h,h)),e),abs(g))),max(min(plus(h,f),g),e)),c)),c))).
