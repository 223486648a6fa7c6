include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(a_h, hypothesis, leq(a,h)).
fof(b_h, hypothesis, leq(b,h)).
fof(c_e, hypothesis, leq(c,e)).
fof(c_f, hypothesis, leq(c,f)).
fof(goal, conjecture, leq(max(times(abs(f),max(a,plus(c,a))),max(minus(h),c)), max(max(times(max(plus(f,max(a,h)),e),abs(f)),g),max(minus(b),e)))).
