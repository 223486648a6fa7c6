include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(b_h, hypothesis, leq(b,h)).
fof(c_g, hypothesis, leq(c,g)).
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(min(min(a,min(c,max(max(a,d),b))),f), max(d,max(h,min(min(max(abs(h),max(max(e,e),f)),g),e))))).
