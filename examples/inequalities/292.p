include('ordered_ring.ax').
fof(b_f, hypothesis, leq(b,f)).
fof(b_g, hypothesis, leq(b,g)).
fof(b_h, hypothesis, leq(b,h)).
fof(goal, conjecture, leq(minus(plus(g,minus(plus(g,times(abs(a),times(max(b,min(a,min(b,times(plus(minus(g),b),abs(c))))),abs(c))))))), minus(plus(minus(plus(g,times(times(abs(c),max(min(f,times(plus(b,minus(b)),abs(c))),h)),abs(a)))),g)))).
