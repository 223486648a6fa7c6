include('ordered_ring.ax').
fof(b_e, hypothesis, leq(b,e)).
fof(b_f, hypothesis, leq(b,f)).
fof(b_g, hypothesis, leq(b,g)).
fof(c_f, hypothesis, leq(c,f)).
fof(goal, conjecture, leq(max(min(b,plus(min(c,b),g)),plus(min(f,max(b,b)),g)), abs(max(plus(max(h,max(abs(max(f,abs(f))),h)),g),min(plus(g,min(e,f)),g))))).
