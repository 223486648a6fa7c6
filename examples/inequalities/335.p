include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(a_h, hypothesis, leq(a,h)).
fof(c_g, hypothesis, leq(c,g)).
fof(goal, conjecture, leq(plus(minus(abs(minus(a))),plus(max(plus(c,b),a),d)), plus(minus(minus(abs(f))),plus(d,max(h,plus(g,b)))))).
