include('ordered_ring.ax').
fof(b_e, hypothesis, leq(b,e)).
fof(b_g, hypothesis, leq(b,g)).
fof(c_h, hypothesis, leq(c,h)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(min(minus(max(minus(min(minus(plus(c,plus(g,c))),e)),max(e,e))),min(d,c)), min(min(h,f),minus(max(max(b,d),minus(minus(plus(plus(c,b),c)))))))).
