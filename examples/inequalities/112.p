include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(b_e, hypothesis, leq(b,e)).
fof(b_h, hypothesis, leq(b,h)).
fof(c_e, hypothesis, leq(c,e)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(plus(minus(abs(min(abs(minus(min(c,d))),max(e,f)))),plus(d,minus(min(h,minus(b))))), plus(plus(e,minus(min(minus(e),b))),minus(min(a,minus(min(f,e))))))).
