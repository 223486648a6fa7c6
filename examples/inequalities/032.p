include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(c_e, hypothesis, leq(c,e)).
fof(goal, conjecture, leq(plus(plus(a,b),min(c,c)), plus(plus(h,b),e))).
