include('ordered_ring.ax').
fof(c_e, hypothesis, leq(c,e)).
fof(c_g, hypothesis, leq(c,g)).
fof(c_h, hypothesis, leq(c,h)).
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(min(times(max(c,times(abs(d),plus(c,min(max(c,d),e)))),abs(e)),c), abs(min(h,times(abs(e),max(times(plus(g,max(e,h)),abs(d)),e)))))).
