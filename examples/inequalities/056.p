include('ordered_ring.ax').
fof(b_e, hypothesis, leq(b,e)).
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(minus(min(e,e)), minus(min(min(d,h),b)))).
