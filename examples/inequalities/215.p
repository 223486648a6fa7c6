include('ordered_ring.ax').
fof(b_e, hypothesis, leq(b,e)).
fof(b_g, hypothesis, leq(b,g)).
fof(c_h, hypothesis, leq(c,h)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(plus(plus(min(d,b),c),plus(b,b)), plus(plus(h,min(e,f)),plus(max(g,a),g)))).
