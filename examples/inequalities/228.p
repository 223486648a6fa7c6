include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(b_h, hypothesis, leq(b,h)).
fof(c_h, hypothesis, leq(c,h)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(plus(times(min(a,max(plus(d,c),b)),abs(f)),a), plus(abs(times(min(max(h,plus(h,g)),h),abs(f))),a))).
