include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(b_h, hypothesis, leq(b,h)).
fof(c_e, hypothesis, leq(c,e)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(minus(plus(max(f,e),max(plus(h,minus(d)),plus(e,h)))), minus(plus(max(plus(a,d),plus(minus(e),b)),max(c,d))))).
