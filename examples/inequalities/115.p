include('ordered_ring.ax').
fof(c_e, hypothesis, leq(c,e)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(plus(times(abs(g),plus(b,plus(d,max(d,c)))),b), plus(times(abs(g),plus(b,plus(f,max(e,e)))),b))).
