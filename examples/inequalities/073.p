include('ordered_ring.ax').
fof(b_f, hypothesis, leq(b,f)).
fof(b_g, hypothesis, leq(b,g)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(max(minus(plus(b,g)),minus(max(max(abs(max(abs(h),f)),e),a))), max(minus(max(d,max(d,min(d,b)))),minus(plus(min(f,min(e,b)),b))))).
