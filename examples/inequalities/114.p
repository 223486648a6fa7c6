include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(a_h, hypothesis, leq(a,h)).
fof(c_g, hypothesis, leq(c,g)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(minus(max(min(plus(e,minus(min(a,plus(a,d)))),plus(b,minus(plus(a,c)))),g)), minus(min(plus(e,minus(min(abs(f),plus(h,h)))),plus(b,minus(plus(g,f))))))).
