include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(min(plus(f,plus(c,a)),d), min(plus(plus(g,c),f),f))).
