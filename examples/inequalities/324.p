include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(b_e, hypothesis, leq(b,e)).
fof(goal, conjecture, leq(times(abs(e),plus(plus(plus(h,b),max(b,plus(h,a))),h)), times(plus(h,plus(max(max(max(c,max(plus(h,h),e)),g),c),plus(h,e))),abs(e)))).
