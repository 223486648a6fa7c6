include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(a_g, hypothesis, leq(a,g)).
fof(b_h, hypothesis, leq(b,h)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(min(plus(a,plus(times(d,abs(g)),b)),a), min(plus(plus(times(h,abs(g)),h),g),f))).
