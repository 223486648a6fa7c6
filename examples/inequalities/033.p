include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(goal, conjecture, leq(min(b,plus(a,minus(plus(plus(f,plus(b,g)),a)))), plus(minus(plus(min(plus(plus(a,b),f),f),a)),a))).
