include('ordered_ring.ax').
fof(b_g, hypothesis, leq(b,g)).
fof(c_h, hypothesis, leq(c,h)).
fof(goal, conjecture, leq(times(abs(g),times(abs(d),max(c,minus(minus(min(b,c)))))), times(times(max(minus(minus(g)),h),abs(d)),abs(g)))).
