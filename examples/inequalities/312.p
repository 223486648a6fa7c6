include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(a_h, hypothesis, leq(a,h)).
fof(b_e, hypothesis, leq(b,e)).
fof(b_f, hypothesis, leq(b,f)).
fof(c_e, hypothesis, leq(c,e)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(max(plus(a,b),min(c,plus(plus(minus(minus(plus(min(times(abs(d),b),d),times(a,abs(b))))),b),e))), max(plus(e,h),min(plus(e,plus(minus(minus(plus(times(abs(b),e),min(times(abs(f),abs(d)),g)))),b)),e)))).
