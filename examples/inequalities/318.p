include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(a_g, hypothesis, leq(a,g)).
fof(b_h, hypothesis, leq(b,h)).
fof(c_e, hypothesis, leq(c,e)).
fof(c_f, hypothesis, leq(c,f)).
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(minus(max(plus(plus(abs(f),max(f,g)),e),max(e,minus(minus(h))))), minus(min(e,max(plus(min(c,a),plus(max(a,a),c)),max(d,min(minus(minus(min(b,b))),f))))))).
