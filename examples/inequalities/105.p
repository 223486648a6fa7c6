include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(a_f, hypothesis, leq(a,f)).
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(plus(a,min(minus(e),a)), plus(abs(min(minus(d),max(b,e))),f))).
