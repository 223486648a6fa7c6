include('ordered_ring.ax').
fof(d_f, hypothesis, leq(d,f)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(min(plus(d,times(d,abs(a))),c), plus(g,times(abs(a),f)))).
