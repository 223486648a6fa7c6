include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(c_h, hypothesis, leq(c,h)).
fof(goal, conjecture, leq(times(abs(g),min(plus(min(a,e),min(c,g)),c)), times(plus(g,h),abs(g)))).
