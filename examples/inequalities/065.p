include('ordered_ring.ax').
fof(b_g, hypothesis, leq(b,g)).
fof(c_g, hypothesis, leq(c,g)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(plus(c,times(min(g,plus(plus(d,f),b)),abs(h))), plus(g,times(plus(g,plus(f,h)),abs(h))))).
