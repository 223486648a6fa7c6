include('ordered_ring.ax').
fof(b_e, hypothesis, leq(b,e)).
fof(b_f, hypothesis, leq(b,f)).
fof(goal, conjecture, leq(min(b,plus(plus(e,minus(f)),d)), min(e,plus(plus(e,minus(b)),d)))).
