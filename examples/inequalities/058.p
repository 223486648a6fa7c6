include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(b_e, hypothesis, leq(b,e)).
fof(c_e, hypothesis, leq(c,e)).
fof(c_f, hypothesis, leq(c,f)).
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(min(min(f,times(abs(f),max(plus(times(abs(g),c),max(b,a)),plus(minus(f),h)))),plus(c,minus(max(e,e)))), min(abs(times(abs(f),max(plus(h,minus(c)),plus(abs(times(e,abs(g))),max(h,e))))),plus(minus(max(d,b)),c)))).
