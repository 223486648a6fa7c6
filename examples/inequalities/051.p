include('ordered_ring.ax').
fof(b_e, hypothesis, leq(b,e)).
fof(b_g, hypothesis, leq(b,g)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(minus(minus(plus(b,min(f,plus(times(abs(b),minus(max(g,g))),a))))), max(h,minus(min(minus(abs(abs(plus(e,max(e,plus(times(minus(max(b,d)),abs(b)),a)))))),b))))).
