include('ordered_ring.ax').
fof(b_f, hypothesis, leq(b,f)).
fof(c_f, hypothesis, leq(c,f)).
fof(goal, conjecture, leq(plus(min(c,min(c,c)),b), plus(f,f))).
