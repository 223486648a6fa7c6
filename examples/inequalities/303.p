include('ordered_ring.ax').
fof(c_f, hypothesis, leq(c,f)).
fof(c_h, hypothesis, leq(c,h)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(minus(max(max(b,minus(min(e,c))),plus(plus(h,c),abs(h)))), max(minus(max(minus(abs(f)),plus(c,plus(c,d)))),d))).
