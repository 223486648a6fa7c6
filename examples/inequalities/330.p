include('ordered_ring.ax').
fof(b_f, hypothesis, leq(b,f)).
fof(goal, conjecture, leq(min(d,b), max(max(d,f),a))).
