include('ordered_ring.ax').
fof(b_f, hypothesis, leq(b,f)).
fof(b_h, hypothesis, leq(b,h)).
fof(c_e, hypothesis, leq(c,e)).
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(plus(max(minus(e),b),max(d,b)), plus(max(e,f),max(minus(c),h)))).
