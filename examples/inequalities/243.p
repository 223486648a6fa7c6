include('ordered_ring.ax').
fof(c_g, hypothesis, leq(c,g)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(plus(b,plus(min(d,min(d,c)),h)), abs(plus(plus(h,min(min(e,g),f)),b)))).
