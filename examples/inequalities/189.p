include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(a_h, hypothesis, leq(a,h)).
fof(c_e, hypothesis, leq(c,e)).
fof(goal, conjecture, leq(times(max(min(a,d),min(c,min(a,minus(f)))),abs(g)), times(max(a,max(h,min(e,min(h,minus(a))))),abs(g)))).
