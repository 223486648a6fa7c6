include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_g, hypothesis, leq(d,g)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(plus(plus(d,d),minus(max(e,g))), plus(max(g,minus(max(d,min(f,a)))),plus(h,e)))).
