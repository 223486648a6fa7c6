include('ordered_ring.ax').
fof(b_e, hypothesis, leq(b,e)).
fof(c_e, hypothesis, leq(c,e)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(plus(h,plus(min(max(c,d),h),max(b,minus(e)))), plus(plus(max(e,minus(c)),max(e,h)),h))).
