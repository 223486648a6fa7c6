include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(a_g, hypothesis, leq(a,g)).
fof(c_g, hypothesis, leq(c,g)).
fof(d_f, hypothesis, leq(d,f)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(plus(min(times(minus(f),abs(c)),min(c,d)),plus(b,plus(b,max(plus(a,a),min(c,d))))), max(plus(plus(plus(max(f,plus(g,f)),b),b),min(max(c,min(h,g)),times(minus(a),abs(c)))),a))).
