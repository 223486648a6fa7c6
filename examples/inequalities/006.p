include('ordered_ring.ax').
fof(b_f, hypothesis, leq(b,f)).
fof(c_e, hypothesis, leq(c,e)).
fof(c_f, hypothesis, leq(c,f)).
fof(c_h, hypothesis, leq(c,h)).
fof(goal, conjecture, leq(min(plus(times(abs(a),plus(c,c)),c),b), min(f,plus(f,times(abs(a),plus(h,max(max(g,e),e))))))).
