include('ordered_ring.ax').
fof(b_e, hypothesis, leq(b,e)).
fof(c_f, hypothesis, leq(c,f)).
fof(goal, conjecture, leq(plus(times(abs(b),max(c,plus(f,min(b,h)))),c), abs(plus(times(abs(b),max(abs(plus(e,f)),f)),c)))).
