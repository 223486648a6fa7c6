include('ordered_ring.ax').
fof(b_e, hypothesis, leq(b,e)).
fof(b_f, hypothesis, leq(b,f)).
fof(goal, conjecture, leq(min(plus(b,b),b), abs(abs(plus(e,f))))).
