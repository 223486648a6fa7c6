include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(c_f, hypothesis, leq(c,f)).
fof(c_g, hypothesis, leq(c,g)).
fof(goal, conjecture, leq(min(plus(c,a),c), abs(min(abs(abs(abs(plus(f,f)))),abs(g))))).
