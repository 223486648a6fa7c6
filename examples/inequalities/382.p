include('ordered_ring.ax').
fof(c_e, hypothesis, leq(c,e)).
fof(c_f, hypothesis, leq(c,f)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(plus(e,plus(plus(b,c),plus(d,c))), plus(e,plus(plus(f,max(h,e)),plus(b,f))))).
