include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(b_e, hypothesis, leq(b,e)).
fof(b_f, hypothesis, leq(b,f)).
fof(b_h, hypothesis, leq(b,h)).
fof(goal, conjecture, leq(max(b,times(min(plus(min(times(abs(c),minus(plus(minus(plus(max(minus(h),b),b)),h))),d),plus(f,b)),e),abs(e))), max(f,times(plus(times(minus(plus(h,minus(plus(max(f,minus(a)),h)))),abs(c)),max(plus(f,e),c)),abs(e))))).
