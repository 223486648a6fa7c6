include('ordered_ring.ax').
fof(b_e, hypothesis, leq(b,e)).
fof(b_f, hypothesis, leq(b,f)).
fof(b_h, hypothesis, leq(b,h)).
fof(c_h, hypothesis, leq(c,h)).
fof(goal, conjecture, leq(max(minus(max(max(a,h),plus(a,h))),plus(b,b)), max(minus(max(b,min(plus(a,c),e))),plus(abs(max(h,f)),e)))).
