include('ordered_ring.ax').
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(times(plus(g,min(d,a)),abs(g)), times(abs(g),plus(abs(max(d,g)),g)))).
