include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(times(abs(b),minus(times(abs(g),plus(max(max(minus(min(d,f)),e),b),minus(a))))), times(minus(times(abs(g),plus(minus(e),minus(f)))),abs(b)))).
