include('ordered_ring.ax').
fof(b_e, hypothesis, leq(b,e)).
fof(b_f, hypothesis, leq(b,f)).
fof(b_h, hypothesis, leq(b,h)).
fof(c_g, hypothesis, leq(c,g)).
fof(goal, conjecture, leq(minus(times(max(plus(plus(abs(min(plus(min(plus(g,c),e),minus(b)),g)),h),g),g),abs(d))), max(minus(times(plus(g,min(plus(b,min(plus(minus(f),min(plus(c,c),b)),c)),g)),abs(d))),g))).
