include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(b_e, hypothesis, leq(b,e)).
fof(b_f, hypothesis, leq(b,f)).
fof(c_g, hypothesis, leq(c,g)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(minus(abs(plus(plus(minus(c),plus(plus(g,e),b)),plus(f,max(d,g))))), minus(plus(plus(a,b),plus(minus(g),plus(plus(b,min(d,f)),b)))))).
