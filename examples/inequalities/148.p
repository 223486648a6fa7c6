include('ordered_ring.ax').
fof(b_e, hypothesis, leq(b,e)).
fof(b_g, hypothesis, leq(b,g)).
fof(b_h, hypothesis, leq(b,h)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(max(max(min(f,min(d,b)),plus(h,minus(g))),max(d,max(b,plus(c,b)))), max(max(max(plus(h,minus(b)),e),min(max(d,h),e)),max(max(h,plus(c,g)),h)))).
