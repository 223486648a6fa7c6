include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(b_e, hypothesis, leq(b,e)).
fof(b_h, hypothesis, leq(b,h)).
fof(goal, conjecture, leq(times(abs(h),max(min(b,plus(a,b)),plus(e,b))), times(abs(h),max(plus(e,e),min(abs(plus(f,h)),h))))).
