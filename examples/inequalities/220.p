include('ordered_ring.ax').
fof(b_e, hypothesis, leq(b,e)).
fof(d_g, hypothesis, leq(d,g)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(minus(max(f,plus(h,max(g,minus(minus(max(min(plus(h,g),e),c))))))), minus(min(plus(h,max(d,minus(minus(min(min(b,plus(d,d)),c))))),f)))).
