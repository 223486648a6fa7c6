include('ordered_ring.ax').
fof(b_f, hypothesis, leq(b,f)).
fof(c_f, hypothesis, leq(c,f)).
fof(goal, conjecture, leq(plus(h,min(b,plus(b,plus(min(minus(f),b),f)))), plus(max(h,plus(b,plus(min(minus(min(c,b)),f),f))),h))).
