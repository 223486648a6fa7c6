include('ordered_ring.ax').
fof(b_f, hypothesis, leq(b,f)).
fof(c_e, hypothesis, leq(c,e)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(min(min(plus(c,b),plus(e,min(d,d))),e), min(plus(e,f),abs(plus(g,e))))).
