include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(b_f, hypothesis, leq(b,f)).
fof(b_h, hypothesis, leq(b,h)).
fof(c_g, hypothesis, leq(c,g)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_f, hypothesis, leq(d,f)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(times(max(plus(plus(minus(g),plus(d,plus(b,a))),f),min(c,min(b,plus(max(d,d),a)))),abs(c)), times(max(max(abs(min(min(plus(e,max(f,g)),h),g)),plus(max(plus(plus(plus(a,f),e),minus(d)),b),f)),h),abs(c)))).
