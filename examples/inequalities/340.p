include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(goal, conjecture, leq(minus(plus(abs(f),f)), minus(plus(a,f)))).
