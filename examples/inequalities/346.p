include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(c_e, hypothesis, leq(c,e)).
fof(d_f, hypothesis, leq(d,f)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(plus(min(d,max(min(g,d),c)),plus(a,d)), plus(plus(f,abs(h)),min(h,max(max(e,g),f))))).
