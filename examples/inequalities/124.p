include('ordered_ring.ax').
fof(b_h, hypothesis, leq(b,h)).
fof(c_f, hypothesis, leq(c,f)).
fof(c_g, hypothesis, leq(c,g)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(plus(min(max(min(c,c),b),g),minus(max(max(d,h),c))), plus(max(max(max(g,min(abs(f),g)),h),e),minus(d)))).
