include('ordered_ring.ax').
fof(b_g, hypothesis, leq(b,g)).
fof(b_h, hypothesis, leq(b,h)).
fof(c_e, hypothesis, leq(c,e)).
fof(goal, conjecture, leq(plus(g,min(plus(max(b,minus(e)),min(g,min(b,d))),a)), abs(plus(g,plus(abs(h),max(minus(c),g)))))).
