include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(c_f, hypothesis, leq(c,f)).
fof(c_h, hypothesis, leq(c,h)).
fof(goal, conjecture, leq(max(c,max(plus(c,c),plus(g,times(a,abs(a))))), max(max(max(plus(times(abs(a),e),g),a),plus(f,h)),h))).
