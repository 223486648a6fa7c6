include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(b_e, hypothesis, leq(b,e)).
fof(b_g, hypothesis, leq(b,g)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(max(b,minus(minus(times(abs(e),minus(max(min(e,g),plus(e,g))))))), max(minus(minus(times(minus(max(plus(a,d),min(b,min(a,a)))),abs(e)))),e))).
