include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(c_g, hypothesis, leq(c,g)).
fof(d_g, hypothesis, leq(d,g)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(plus(max(plus(c,plus(d,h)),plus(d,a)),b), plus(max(plus(g,e),plus(plus(h,h),g)),b))).
