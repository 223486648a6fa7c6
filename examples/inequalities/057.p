include('ordered_ring.ax').
fof(c_g, hypothesis, leq(c,g)).
fof(goal, conjecture, leq(times(abs(f),plus(h,minus(minus(c)))), max(times(abs(f),plus(minus(minus(abs(max(b,g)))),h)),e))).
