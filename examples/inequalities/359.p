include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(goal, conjecture, leq(plus(a,f), plus(f,abs(abs(max(b,h)))))).
