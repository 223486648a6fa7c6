include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(b_f, hypothesis, leq(b,f)).
fof(b_g, hypothesis, leq(b,g)).
fof(c_f, hypothesis, leq(c,f)).
fof(c_g, hypothesis, leq(c,g)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(plus(a,minus(plus(plus(max(abs(e),f),abs(f)),times(min(g,max(max(c,g),f)),abs(e))))), plus(minus(plus(plus(max(d,a),c),times(min(max(b,b),c),abs(e)))),a))).
