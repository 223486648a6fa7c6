include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(b_h, hypothesis, leq(b,h)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(plus(f,min(min(a,d),b)), abs(plus(min(min(e,f),h),f)))).
