include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(b_f, hypothesis, leq(b,f)).
fof(c_g, hypothesis, leq(c,g)).
fof(goal, conjecture, leq(times(abs(a),min(plus(min(times(minus(max(f,g)),abs(g)),h),c),e)), times(abs(a),max(abs(abs(plus(g,times(abs(g),minus(max(a,b)))))),g)))).
