include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(b_f, hypothesis, leq(b,f)).
fof(b_g, hypothesis, leq(b,g)).
fof(d_g, hypothesis, leq(d,g)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(min(min(max(max(b,d),min(a,plus(b,plus(d,b)))),d),b), max(min(plus(g,plus(g,f)),h),max(f,h)))).
