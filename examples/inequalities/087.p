include('ordered_ring.ax').
fof(c_f, hypothesis, leq(c,f)).
fof(c_h, hypothesis, leq(c,h)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(min(plus(d,c),minus(abs(min(h,f)))), min(plus(max(h,f),f),minus(min(c,c))))).
