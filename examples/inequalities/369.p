include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(b_g, hypothesis, leq(b,g)).
fof(b_h, hypothesis, leq(b,h)).
fof(c_e, hypothesis, leq(c,e)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(min(plus(max(d,min(max(c,d),b)),plus(b,plus(d,b))),max(d,a)), min(plus(max(max(e,g),min(max(e,f),g)),plus(plus(g,abs(e)),h)),abs(max(e,max(f,f)))))).
