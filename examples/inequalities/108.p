include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(b_e, hypothesis, leq(b,e)).
fof(c_h, hypothesis, leq(c,h)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(max(a,times(plus(min(c,d),b),abs(f))), max(times(plus(max(e,min(h,h)),e),abs(f)),e))).
