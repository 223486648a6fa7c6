include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(b_f, hypothesis, leq(b,f)).
fof(c_h, hypothesis, leq(c,h)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(minus(min(g,plus(h,min(f,f)))), abs(max(minus(min(plus(c,min(b,a)),d)),f)))).
