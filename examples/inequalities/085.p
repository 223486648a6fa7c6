include('ordered_ring.ax').
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(times(abs(h),min(plus(d,min(plus(d,min(d,d)),d)),d)), times(max(max(d,plus(e,max(h,min(plus(d,max(g,e)),e)))),d),abs(h)))).
