include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(a_f, hypothesis, leq(a,f)).
fof(a_h, hypothesis, leq(a,h)).
fof(b_g, hypothesis, leq(b,g)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(plus(f,plus(min(minus(max(times(abs(h),max(minus(d),h)),max(abs(g),g))),min(min(a,a),a)),c)), plus(f,abs(plus(min(min(e,f),minus(max(max(b,b),times(max(a,minus(g)),abs(h))))),c))))).
