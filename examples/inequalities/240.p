include('ordered_ring.ax').
fof(b_h, hypothesis, leq(b,h)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_f, hypothesis, leq(d,f)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(times(abs(d),times(abs(e),minus(max(min(abs(plus(h,plus(h,e))),max(c,max(h,min(f,h)))),c)))), times(times(abs(e),minus(min(max(b,min(d,b)),min(c,plus(plus(d,b),d))))),abs(d)))).
