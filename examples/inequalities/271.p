include('ordered_ring.ax').
fof(c_h, hypothesis, leq(c,h)).
fof(goal, conjecture, leq(minus(max(d,h)), max(f,minus(c)))).
