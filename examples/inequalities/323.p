include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(c_e, hypothesis, leq(c,e)).
fof(goal, conjecture, leq(plus(plus(a,g),plus(c,g)), plus(plus(e,g),plus(g,f)))).
