include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(b_f, hypothesis, leq(b,f)).
fof(d_g, hypothesis, leq(d,g)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(times(plus(minus(plus(minus(times(b,abs(d))),h)),plus(plus(a,times(abs(f),plus(d,d))),c)),abs(a)), times(plus(plus(plus(times(abs(f),plus(g,g)),e),c),minus(plus(d,minus(max(max(times(abs(f),abs(d)),c),c))))),abs(a)))).
