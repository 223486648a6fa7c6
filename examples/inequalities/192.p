include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(a_h, hypothesis, leq(a,h)).
fof(b_e, hypothesis, leq(b,e)).
fof(b_h, hypothesis, leq(b,h)).
fof(c_g, hypothesis, leq(c,g)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(min(plus(plus(max(b,plus(c,e)),max(minus(f),max(b,c))),a),plus(a,min(f,d))), min(plus(a,plus(max(minus(a),max(a,max(g,h))),max(plus(e,g),e))),plus(f,h)))).
