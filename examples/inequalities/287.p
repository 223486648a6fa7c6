include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(a_f, hypothesis, leq(a,f)).
fof(c_e, hypothesis, leq(c,e)).
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(plus(d,plus(a,plus(a,max(a,minus(e))))), plus(e,plus(plus(e,max(f,minus(c))),a)))).
