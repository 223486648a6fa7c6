include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(a_h, hypothesis, leq(a,h)).
fof(b_e, hypothesis, leq(b,e)).
fof(b_f, hypothesis, leq(b,f)).
fof(goal, conjecture, leq(max(plus(a,b),min(min(f,plus(min(a,g),max(a,b))),a)), max(b,max(plus(h,f),plus(max(e,e),e))))).
