include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(b_f, hypothesis, leq(b,f)).
fof(b_h, hypothesis, leq(b,h)).
fof(c_e, hypothesis, leq(c,e)).
fof(goal, conjecture, leq(minus(minus(min(f,plus(min(max(times(max(a,c),abs(h)),b),b),b)))), minus(min(minus(max(plus(h,min(max(f,times(max(h,e),abs(h))),f)),e)),a)))).
