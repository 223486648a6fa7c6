include('ordered_ring.ax').
fof(b_e, hypothesis, leq(b,e)).
fof(b_h, hypothesis, leq(b,h)).
fof(c_e, hypothesis, leq(c,e)).
fof(d_f, hypothesis, leq(d,f)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(plus(plus(d,plus(max(b,d),min(b,c))),min(c,plus(e,plus(b,d)))), plus(plus(plus(h,e),e),plus(plus(e,abs(max(f,h))),d)))).
