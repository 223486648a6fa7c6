include('ordered_ring.ax').
fof(b_e, hypothesis, leq(b,e)).
fof(b_g, hypothesis, leq(b,g)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(min(c,max(minus(max(e,g)),min(min(f,min(h,d)),f))), max(h,minus(max(b,b))))).
