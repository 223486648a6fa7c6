include('ordered_ring.ax').
fof(b_e, hypothesis, leq(b,e)).
fof(c_g, hypothesis, leq(c,g)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_f, hypothesis, leq(d,f)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(min(min(h,min(b,plus(d,d))),plus(d,times(minus(minus(max(c,d))),abs(d)))), abs(min(min(plus(e,g),abs(e)),plus(times(abs(d),minus(minus(max(g,max(h,f))))),e))))).
