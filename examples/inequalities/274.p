include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(goal, conjecture, leq(min(d,minus(min(f,min(plus(a,minus(a)),f)))), max(minus(min(min(f,min(a,plus(minus(f),a))),a)),e))).
