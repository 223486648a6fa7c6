include('ordered_ring.ax').
fof(b_h, hypothesis, leq(b,h)).
fof(c_g, hypothesis, leq(c,g)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(plus(times(abs(h),max(max(b,d),plus(f,times(times(abs(f),min(times(plus(c,d),abs(h)),d)),abs(g))))),f), plus(f,times(abs(max(abs(plus(times(times(min(times(plus(e,g),abs(h)),e),abs(f)),abs(g)),f)),max(g,h))),abs(h))))).
