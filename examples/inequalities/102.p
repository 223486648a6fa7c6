include('ordered_ring.ax').
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(minus(max(f,f)), abs(max(minus(max(d,d)),a)))).
