include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(c_f, hypothesis, leq(c,f)).
fof(c_g, hypothesis, leq(c,g)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(min(min(d,plus(min(a,d),min(c,c))),times(abs(h),plus(min(d,times(minus(g),abs(g))),f))), min(times(abs(plus(times(abs(g),minus(c)),f)),abs(h)),min(h,plus(f,f))))).
