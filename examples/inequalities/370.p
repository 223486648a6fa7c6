include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(b_e, hypothesis, leq(b,e)).
fof(b_f, hypothesis, leq(b,f)).
fof(goal, conjecture, leq(plus(min(a,b),min(c,b)), plus(e,max(abs(abs(max(g,min(e,f)))),e)))).
