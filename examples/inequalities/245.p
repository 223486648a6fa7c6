include('ordered_ring.ax').
fof(b_g, hypothesis, leq(b,g)).
fof(b_h, hypothesis, leq(b,h)).
fof(c_h, hypothesis, leq(c,h)).
fof(goal, conjecture, leq(times(min(min(plus(min(plus(d,max(c,b)),c),minus(abs(plus(g,times(abs(d),g))))),f),b),abs(b)), max(g,times(max(c,plus(minus(min(plus(b,times(b,abs(d))),h)),plus(max(h,h),d))),abs(b))))).
