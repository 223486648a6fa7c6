include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(goal, conjecture, leq(minus(abs(abs(plus(times(abs(e),max(g,c)),g)))), minus(plus(g,times(abs(e),a))))).
