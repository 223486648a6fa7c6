include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(c_e, hypothesis, leq(c,e)).
fof(c_g, hypothesis, leq(c,g)).
fof(goal, conjecture, leq(max(min(c,plus(h,plus(c,c))),times(abs(h),minus(max(d,minus(minus(max(g,plus(g,h)))))))), max(times(minus(min(minus(minus(max(c,plus(c,a)))),f)),abs(h)),min(plus(h,plus(g,e)),e)))).
