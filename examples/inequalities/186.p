include('ordered_ring.ax').
fof(b_e, hypothesis, leq(b,e)).
fof(b_f, hypothesis, leq(b,f)).
fof(b_g, hypothesis, leq(b,g)).
fof(c_f, hypothesis, leq(c,f)).
fof(c_g, hypothesis, leq(c,g)).
fof(goal, conjecture, leq(plus(min(min(b,minus(f)),d),plus(times(b,abs(a)),times(min(e,min(c,b)),abs(g)))), plus(plus(max(times(min(g,f),abs(g)),a),times(abs(a),g)),min(minus(c),e)))).
