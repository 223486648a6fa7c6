include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(b_e, hypothesis, leq(b,e)).
fof(b_g, hypothesis, leq(b,g)).
fof(b_h, hypothesis, leq(b,h)).
fof(c_f, hypothesis, leq(c,f)).
fof(goal, conjecture, leq(minus(max(f,plus(b,max(plus(g,abs(min(minus(a),f))),plus(a,max(h,minus(min(b,max(b,b))))))))), minus(plus(max(plus(minus(min(max(e,g),h)),a),plus(min(min(c,minus(h)),d),g)),b)))).
