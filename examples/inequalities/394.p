include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(plus(min(a,e),plus(c,plus(a,plus(d,d)))), max(plus(h,plus(c,plus(plus(f,f),a))),d))).
