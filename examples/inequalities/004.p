include('ordered_ring.ax').
fof(b_e, hypothesis, leq(b,e)).
fof(b_g, hypothesis, leq(b,g)).
fof(c_h, hypothesis, leq(c,h)).
fof(goal, conjecture, leq(max(min(minus(max(b,minus(b))),min(c,b)),times(abs(d),b)), abs(max(times(g,abs(d)),min(minus(minus(e)),h))))).
