include('ordered_ring.ax').
fof(c_e, hypothesis, leq(c,e)).
fof(c_h, hypothesis, leq(c,h)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(plus(plus(min(d,c),c),minus(plus(h,h))), max(max(g,plus(plus(e,min(h,e)),minus(plus(min(a,d),c)))),e))).
