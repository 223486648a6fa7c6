include('ordered_ring.ax').
fof(b_f, hypothesis, leq(b,f)).
fof(b_h, hypothesis, leq(b,h)).
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(plus(g,minus(max(f,max(h,e)))), plus(minus(max(b,max(b,d))),g))).
