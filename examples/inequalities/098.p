include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(c_g, hypothesis, leq(c,g)).
fof(goal, conjecture, leq(plus(b,times(times(abs(f),plus(a,c)),abs(a))), plus(b,times(abs(times(plus(g,h),abs(f))),abs(a))))).
