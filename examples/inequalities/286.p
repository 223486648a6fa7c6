include('ordered_ring.ax').
fof(c_h, hypothesis, leq(c,h)).
fof(goal, conjecture, leq(plus(g,minus(max(h,b))), plus(minus(c),g))).
