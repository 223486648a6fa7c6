include('ordered_ring.ax').
fof(b_g, hypothesis, leq(b,g)).
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(min(h,plus(plus(b,b),plus(e,d))), abs(plus(abs(plus(b,g)),plus(e,e))))).
