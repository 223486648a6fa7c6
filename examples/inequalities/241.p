include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(c_h, hypothesis, leq(c,h)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(minus(plus(e,min(g,h))), minus(plus(min(d,c),a)))).
