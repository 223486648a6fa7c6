include('ordered_ring.ax').
fof(c_e, hypothesis, leq(c,e)).
fof(c_h, hypothesis, leq(c,h)).
fof(goal, conjecture, leq(times(plus(times(plus(a,plus(max(c,min(d,c)),e)),abs(g)),f),abs(e)), times(abs(e),max(abs(plus(f,times(abs(g),plus(a,plus(max(h,e),e))))),h)))).
