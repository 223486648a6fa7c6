include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(b_e, hypothesis, leq(b,e)).
fof(b_f, hypothesis, leq(b,f)).
fof(b_g, hypothesis, leq(b,g)).
fof(c_e, hypothesis, leq(c,e)).
fof(goal, conjecture, leq(minus(plus(minus(b),min(max(abs(e),e),minus(plus(a,b))))), minus(plus(minus(g),min(minus(plus(f,h)),max(c,b)))))).
