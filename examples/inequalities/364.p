include('ordered_ring.ax').
fof(b_g, hypothesis, leq(b,g)).
fof(d_f, hypothesis, leq(d,f)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(times(abs(a),min(times(plus(minus(times(abs(h),minus(d))),b),abs(f)),min(d,max(max(b,d),d)))), times(abs(min(min(max(max(f,g),g),g),times(max(plus(b,max(f,minus(times(minus(g),abs(h))))),c),abs(f)))),abs(a)))).
