include('ordered_ring.ax').
fof(b_g, hypothesis, leq(b,g)).
fof(d_f, hypothesis, leq(d,f)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(minus(plus(g,min(abs(max(minus(min(plus(h,d),b)),e)),h))), minus(plus(g,min(minus(min(g,plus(f,h))),d))))).
