include('ordered_ring.ax').
fof(b_g, hypothesis, leq(b,g)).
fof(b_h, hypothesis, leq(b,h)).
fof(c_f, hypothesis, leq(c,f)).
fof(goal, conjecture, leq(minus(minus(min(f,plus(min(min(b,b),min(f,c)),d)))), abs(minus(minus(plus(min(abs(f),min(h,max(g,c))),d)))))).
