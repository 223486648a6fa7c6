include('ordered_ring.ax').
fof(c_g, hypothesis, leq(c,g)).
fof(c_h, hypothesis, leq(c,h)).
fof(goal, conjecture, leq(max(c,plus(plus(d,min(c,c)),f)), max(max(plus(f,plus(d,abs(g))),h),b))).
