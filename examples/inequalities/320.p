include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(c_f, hypothesis, leq(c,f)).
fof(c_h, hypothesis, leq(c,h)).
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(minus(plus(f,min(min(max(c,abs(plus(h,f))),e),f))), abs(minus(plus(min(e,min(a,h)),min(c,min(d,plus(a,c)))))))).
