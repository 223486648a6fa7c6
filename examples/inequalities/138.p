include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(b_e, hypothesis, leq(b,e)).
fof(b_f, hypothesis, leq(b,f)).
fof(c_e, hypothesis, leq(c,e)).
fof(c_f, hypothesis, leq(c,f)).
fof(c_h, hypothesis, leq(c,h)).
fof(goal, conjecture, leq(min(plus(minus(max(e,a)),b),plus(max(b,c),min(max(min(a,b),c),min(h,c)))), min(plus(minus(b),b),plus(min(max(min(f,e),h),f),max(max(h,f),e))))).
