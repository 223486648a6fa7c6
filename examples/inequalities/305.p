include('ordered_ring.ax').
fof(b_e, hypothesis, leq(b,e)).
fof(b_f, hypothesis, leq(b,f)).
fof(c_g, hypothesis, leq(c,g)).
fof(c_h, hypothesis, leq(c,h)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(times(abs(g),min(min(plus(c,plus(d,b)),b),c)), times(abs(g),min(g,abs(min(max(c,e),plus(max(a,plus(f,g)),h))))))).
