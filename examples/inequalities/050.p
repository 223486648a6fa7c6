include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(goal, conjecture, leq(times(times(minus(abs(minus(plus(c,a)))),abs(a)),abs(c)), times(abs(c),times(minus(minus(plus(abs(e),c))),abs(a))))).
