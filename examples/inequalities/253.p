include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(c_g, hypothesis, leq(c,g)).
fof(c_h, hypothesis, leq(c,h)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(minus(plus(minus(plus(plus(d,a),c)),abs(min(minus(minus(plus(f,b))),max(a,max(a,g)))))), minus(plus(min(c,minus(minus(plus(d,b)))),minus(plus(h,plus(max(e,f),h))))))).
