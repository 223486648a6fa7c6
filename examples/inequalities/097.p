include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(b_e, hypothesis, leq(b,e)).
fof(goal, conjecture, leq(max(plus(minus(minus(min(c,b))),b),min(times(abs(a),plus(c,a)),b)), max(abs(times(plus(abs(g),c),abs(a))),plus(b,minus(minus(e)))))).
