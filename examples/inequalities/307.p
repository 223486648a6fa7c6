include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(a_h, hypothesis, leq(a,h)).
fof(b_g, hypothesis, leq(b,g)).
fof(b_h, hypothesis, leq(b,h)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(min(min(min(plus(a,b),max(max(b,b),min(g,b))),min(g,d)),a), min(min(min(plus(h,abs(h)),max(max(g,g),g)),f),e))).
