include('ordered_ring.ax').
fof(b_e, hypothesis, leq(b,e)).
fof(c_e, hypothesis, leq(c,e)).
fof(c_g, hypothesis, leq(c,g)).
fof(goal, conjecture, leq(plus(min(plus(plus(b,b),c),times(abs(f),c)),e), max(b,plus(abs(min(plus(g,plus(e,b)),max(times(e,abs(f)),d))),e)))).
