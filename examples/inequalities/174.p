include('ordered_ring.ax').
fof(b_g, hypothesis, leq(b,g)).
fof(b_h, hypothesis, leq(b,h)).
fof(goal, conjecture, leq(minus(abs(plus(abs(plus(b,max(max(e,g),h))),d))), abs(minus(min(d,plus(plus(max(b,b),b),d)))))).
