include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(a_f, hypothesis, leq(a,f)).
fof(b_f, hypothesis, leq(b,f)).
fof(b_h, hypothesis, leq(b,h)).
fof(c_e, hypothesis, leq(c,e)).
fof(goal, conjecture, leq(min(min(minus(min(min(h,max(h,minus(minus(minus(max(b,c)))))),e)),d),a), min(abs(f),minus(min(min(minus(minus(minus(max(e,f)))),b),a))))).
