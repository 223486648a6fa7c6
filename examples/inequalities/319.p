include('ordered_ring.ax').
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(plus(plus(minus(plus(f,b)),d),d), plus(plus(d,minus(plus(b,d))),d))).
