include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(c_g, hypothesis, leq(c,g)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(plus(d,plus(a,min(minus(min(abs(h),minus(plus(a,d)))),minus(abs(max(abs(g),c)))))), plus(abs(plus(min(minus(min(minus(plus(h,f)),a)),minus(min(g,c))),a)),d))).
