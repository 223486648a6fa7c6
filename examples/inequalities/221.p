include('ordered_ring.ax').
fof(b_g, hypothesis, leq(b,g)).
fof(c_e, hypothesis, leq(c,e)).
fof(c_h, hypothesis, leq(c,h)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(plus(f,plus(max(plus(minus(plus(c,e)),f),plus(h,min(max(d,d),plus(times(abs(g),min(c,b)),c)))),f)), plus(f,plus(max(plus(minus(plus(c,c)),f),plus(max(abs(min(max(e,f),plus(e,times(abs(g),min(h,g))))),e),h)),f)))).
