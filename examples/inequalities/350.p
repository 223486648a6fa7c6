include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(b_h, hypothesis, leq(b,h)).
fof(d_f, hypothesis, leq(d,f)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(plus(min(plus(min(plus(b,d),min(d,e)),b),b),a), max(d,plus(min(plus(b,min(plus(h,h),f)),h),f)))).
