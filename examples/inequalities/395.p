include('ordered_ring.ax').
fof(b_f, hypothesis, leq(b,f)).
fof(b_g, hypothesis, leq(b,g)).
fof(goal, conjecture, leq(minus(plus(abs(min(g,f)),e)), max(minus(plus(e,min(b,b))),c))).
