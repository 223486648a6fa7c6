include('ordered_ring.ax').
fof(c_h, hypothesis, leq(c,h)).
fof(d_f, hypothesis, leq(d,f)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(plus(times(minus(max(max(g,h),g)),abs(f)),d), abs(plus(times(abs(f),minus(max(d,c))),f)))).
