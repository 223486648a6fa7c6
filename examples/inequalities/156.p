include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(c_h, hypothesis, leq(c,h)).
fof(goal, conjecture, leq(plus(c,plus(times(min(e,min(g,min(f,a))),abs(g)),a)), plus(h,plus(times(e,abs(g)),e)))).
