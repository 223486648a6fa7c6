include('ordered_ring.ax').
fof(b_f, hypothesis, leq(b,f)).
fof(c_e, hypothesis, leq(c,e)).
fof(c_g, hypothesis, leq(c,g)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(min(d,plus(times(abs(f),min(d,min(min(plus(b,times(plus(c,c),abs(d))),g),times(minus(e),abs(b))))),g)), min(abs(h),plus(g,times(min(max(h,times(minus(c),abs(b))),abs(plus(f,times(abs(d),plus(g,c))))),abs(f)))))).
