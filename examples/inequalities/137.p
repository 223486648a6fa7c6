include('ordered_ring.ax').
fof(c_f, hypothesis, leq(c,f)).
fof(c_h, hypothesis, leq(c,h)).
fof(goal, conjecture, leq(plus(min(c,c),a), max(h,plus(min(h,f),a)))).
