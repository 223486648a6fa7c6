include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(b_h, hypothesis, leq(b,h)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(minus(abs(abs(max(plus(e,h),f)))), abs(max(h,minus(min(max(d,plus(b,a)),a)))))).
