include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(b_h, hypothesis, leq(b,h)).
fof(c_h, hypothesis, leq(c,h)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(min(max(minus(abs(max(plus(g,h),h))),minus(plus(max(h,plus(abs(h),a)),e))),e), max(a,max(minus(max(plus(a,d),min(a,c))),minus(plus(e,max(c,plus(a,b)))))))).
