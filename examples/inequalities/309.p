include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(b_e, hypothesis, leq(b,e)).
fof(c_g, hypothesis, leq(c,g)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(plus(plus(max(b,d),minus(g)),a), plus(e,max(plus(minus(c),abs(max(max(h,b),e))),e)))).
