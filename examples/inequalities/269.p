include('ordered_ring.ax').
fof(c_f, hypothesis, leq(c,f)).
fof(c_h, hypothesis, leq(c,h)).
fof(goal, conjecture, leq(plus(min(plus(c,c),h),b), plus(b,plus(max(abs(h),d),f)))).
