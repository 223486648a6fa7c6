include('ordered_ring.ax').
fof(b_e, hypothesis, leq(b,e)).
fof(b_g, hypothesis, leq(b,g)).
fof(c_e, hypothesis, leq(c,e)).
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(max(times(abs(d),plus(c,b)),plus(plus(c,min(min(plus(a,d),d),f)),min(b,b))), max(plus(plus(e,max(plus(a,e),f)),min(e,g)),times(plus(c,e),abs(d))))).
