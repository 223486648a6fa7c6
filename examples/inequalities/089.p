include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(b_e, hypothesis, leq(b,e)).
fof(b_f, hypothesis, leq(b,f)).
fof(b_h, hypothesis, leq(b,h)).
fof(goal, conjecture, leq(min(e,min(plus(a,b),min(b,b))), min(plus(e,h),min(f,e)))).
