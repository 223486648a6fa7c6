include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(b_g, hypothesis, leq(b,g)).
fof(c_e, hypothesis, leq(c,e)).
fof(c_f, hypothesis, leq(c,f)).
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(plus(min(b,min(max(b,plus(min(max(plus(d,a),plus(f,a)),g),c)),plus(c,c))),e), plus(e,min(max(g,plus(c,max(plus(h,f),plus(e,h)))),plus(e,f))))).
