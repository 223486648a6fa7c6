include('ordered_ring.ax').
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(plus(a,times(plus(c,plus(a,times(abs(h),plus(c,max(d,minus(e)))))),abs(g))), plus(a,times(abs(plus(max(c,plus(a,times(abs(h),abs(plus(c,max(minus(d),e)))))),c)),abs(g))))).
