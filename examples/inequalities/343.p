include('ordered_ring.ax').
fof(b_g, hypothesis, leq(b,g)).
fof(b_h, hypothesis, leq(b,h)).
fof(goal, conjecture, leq(plus(b,max(b,b)), max(c,plus(g,max(h,h))))).
