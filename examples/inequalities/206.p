include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(c_f, hypothesis, leq(c,f)).
fof(c_h, hypothesis, leq(c,h)).
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(plus(min(a,min(min(d,c),c)),c), plus(c,max(min(min(h,min(abs(f),e)),abs(g)),d)))).
