include('ordered_ring.ax').
fof(b_e, hypothesis, leq(b,e)).
fof(b_f, hypothesis, leq(b,f)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_f, hypothesis, leq(d,f)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(plus(h,min(plus(min(min(d,b),plus(d,b)),e),d)), plus(min(max(b,f),plus(abs(min(min(f,max(f,e)),plus(e,g))),e)),h))).
