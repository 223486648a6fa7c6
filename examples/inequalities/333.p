include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(b_g, hypothesis, leq(b,g)).
fof(c_e, hypothesis, leq(c,e)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(minus(abs(max(min(times(times(min(g,plus(g,plus(plus(g,e),f))),abs(h)),abs(c)),e),d))), minus(min(times(min(times(min(a,plus(plus(plus(b,c),f),d)),abs(h)),h),abs(c)),d)))).
