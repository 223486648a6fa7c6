include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(a_g, hypothesis, leq(a,g)).
fof(c_g, hypothesis, leq(c,g)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(max(min(f,plus(e,max(max(a,a),d))),times(abs(e),plus(c,b))), max(plus(e,max(max(abs(g),f),f)),times(abs(e),max(g,plus(g,b)))))).
