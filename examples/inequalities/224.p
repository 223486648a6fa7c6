include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(b_h, hypothesis, leq(b,h)).
fof(c_f, hypothesis, leq(c,f)).
fof(goal, conjecture, leq(minus(min(h,plus(times(abs(d),h),max(f,d)))), minus(min(plus(min(c,c),times(abs(d),a)),b)))).
