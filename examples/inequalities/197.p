include('ordered_ring.ax').
fof(b_e, hypothesis, leq(b,e)).
fof(b_h, hypothesis, leq(b,h)).
fof(c_f, hypothesis, leq(c,f)).
fof(c_g, hypothesis, leq(c,g)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(times(abs(h),plus(minus(min(g,abs(plus(plus(plus(f,h),h),e)))),min(min(d,b),h))), max(times(abs(plus(min(e,e),minus(min(min(c,h),plus(plus(plus(c,b),d),e))))),abs(h)),f))).
