include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(b_f, hypothesis, leq(b,f)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(min(d,plus(min(d,b),minus(times(abs(f),max(plus(f,e),c))))), max(a,plus(f,minus(times(abs(f),plus(a,b))))))).
