include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(b_f, hypothesis, leq(b,f)).
fof(c_e, hypothesis, leq(c,e)).
fof(goal, conjecture, leq(min(plus(b,plus(c,b)),a), min(e,plus(b,plus(f,e))))).
