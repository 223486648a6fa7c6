include('ordered_ring.ax').
fof(b_g, hypothesis, leq(b,g)).
fof(c_f, hypothesis, leq(c,f)).
fof(goal, conjecture, leq(minus(plus(abs(plus(g,g)),f)), minus(plus(plus(b,g),c)))).
