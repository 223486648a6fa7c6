include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(a_f, hypothesis, leq(a,f)).
fof(b_e, hypothesis, leq(b,e)).
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(min(d,min(b,min(e,minus(max(min(times(e,abs(f)),plus(e,g)),plus(min(f,max(c,e)),f)))))), abs(minus(min(max(min(e,min(plus(a,g),times(abs(f),d))),plus(min(a,b),f)),c))))).
