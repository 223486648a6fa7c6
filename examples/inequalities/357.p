include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(c_f, hypothesis, leq(c,f)).
fof(goal, conjecture, leq(times(abs(b),min(a,plus(minus(f),h))), max(times(min(plus(abs(minus(c)),h),f),abs(b)),d))).
