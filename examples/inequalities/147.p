include('ordered_ring.ax').
fof(b_h, hypothesis, leq(b,h)).
fof(goal, conjecture, leq(minus(minus(min(g,b))), minus(minus(abs(h))))).
