include('ordered_ring.ax').
fof(c_f, hypothesis, leq(c,f)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(min(d,min(plus(plus(times(plus(min(min(c,c),c),h),abs(g)),g),b),d)), min(plus(b,plus(g,max(times(abs(g),plus(abs(f),h)),e))),g))).
