include('ordered_ring.ax').
fof(c_g, hypothesis, leq(c,g)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(min(plus(d,c),d), max(min(abs(f),plus(g,d)),c))).
