include('ordered_ring.ax').
fof(c_e, hypothesis, leq(c,e)).
fof(c_f, hypothesis, leq(c,f)).
fof(d_f, hypothesis, leq(d,f)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(minus(minus(plus(plus(c,c),min(d,d)))), minus(minus(plus(min(max(h,f),g),plus(e,f)))))).
