include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(c_f, hypothesis, leq(c,f)).
fof(goal, conjecture, leq(min(plus(a,a),c), min(plus(g,g),max(f,c)))).
