include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(b_h, hypothesis, leq(b,h)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(plus(b,plus(a,max(d,d))), plus(plus(max(g,e),g),h))).
