include('ordered_ring.ax').
fof(b_e, hypothesis, leq(b,e)).
fof(c_h, hypothesis, leq(c,h)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(plus(max(c,times(d,abs(a))),minus(abs(e))), max(plus(max(times(h,abs(a)),h),minus(b)),b))).
