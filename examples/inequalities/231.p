include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(a_g, hypothesis, leq(a,g)).
fof(a_h, hypothesis, leq(a,h)).
fof(b_h, hypothesis, leq(b,h)).
fof(c_g, hypothesis, leq(c,g)).
fof(goal, conjecture, leq(plus(min(h,plus(a,a)),plus(min(a,min(b,h)),c)), max(plus(plus(g,h),plus(min(h,e),g)),d))).
