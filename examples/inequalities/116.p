include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(b_g, hypothesis, leq(b,g)).
fof(d_f, hypothesis, leq(d,f)).
fof(d_g, hypothesis, leq(d,g)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(min(max(d,d),minus(times(abs(abs(plus(g,max(abs(min(g,g)),c)))),abs(g)))), abs(min(max(f,h),minus(times(plus(b,min(c,min(a,d))),abs(g))))))).
