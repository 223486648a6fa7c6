include('ordered_ring.ax').
fof(b_e, hypothesis, leq(b,e)).
fof(b_g, hypothesis, leq(b,g)).
fof(c_g, hypothesis, leq(c,g)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(plus(plus(b,d),plus(e,min(a,min(a,plus(h,plus(c,b)))))), plus(plus(e,abs(plus(max(plus(abs(e),g),b),h))),plus(g,g)))).
