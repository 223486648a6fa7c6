include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(b_f, hypothesis, leq(b,f)).
fof(c_e, hypothesis, leq(c,e)).
fof(c_f, hypothesis, leq(c,f)).
fof(c_g, hypothesis, leq(c,g)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(max(max(b,a),plus(max(c,c),plus(max(minus(f),plus(c,c)),b))), max(plus(plus(b,max(max(minus(d),plus(f,e)),a)),max(g,e)),max(f,h)))).
