include('ordered_ring.ax').
fof(b_h, hypothesis, leq(b,h)).
fof(c_e, hypothesis, leq(c,e)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(min(f,min(plus(h,c),plus(b,d))), max(min(plus(e,h),plus(g,h)),b))).
