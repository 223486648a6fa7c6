include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(b_g, hypothesis, leq(b,g)).
fof(c_g, hypothesis, leq(c,g)).
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(plus(min(c,plus(max(minus(g),d),plus(c,c))),a), abs(abs(abs(plus(abs(h),max(d,abs(abs(plus(max(e,minus(b)),abs(plus(g,c)))))))))))).
