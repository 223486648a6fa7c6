include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(b_h, hypothesis, leq(b,h)).
fof(c_g, hypothesis, leq(c,g)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(plus(max(plus(a,min(b,min(max(c,d),d))),minus(max(plus(h,min(h,g)),abs(e)))),e), max(plus(max(plus(e,min(abs(e),max(h,g))),minus(max(plus(min(b,c),min(e,b)),d))),e),f))).
