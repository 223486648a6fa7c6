include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(b_e, hypothesis, leq(b,e)).
fof(goal, conjecture, leq(plus(e,max(b,min(g,a))), plus(max(abs(h),e),e))).
