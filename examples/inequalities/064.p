include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(a_g, hypothesis, leq(a,g)).
fof(c_g, hypothesis, leq(c,g)).
fof(c_h, hypothesis, leq(c,h)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(min(a,plus(b,min(plus(min(f,max(a,min(c,d))),minus(max(h,max(f,f)))),e))), max(abs(plus(abs(plus(minus(max(min(g,max(d,a)),c)),max(min(g,f),g))),b)),a))).
