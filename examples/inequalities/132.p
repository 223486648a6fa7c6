include('ordered_ring.ax').
fof(c_f, hypothesis, leq(c,f)).
fof(goal, conjecture, leq(times(min(c,f),abs(a)), abs(times(abs(abs(f)),abs(a))))).
