include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(b_g, hypothesis, leq(b,g)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(min(minus(g),times(abs(d),max(plus(d,b),minus(h)))), min(max(f,minus(b)),times(max(plus(abs(g),b),minus(a)),abs(d))))).
