include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(max(plus(e,minus(g)),min(f,times(abs(b),d))), max(abs(times(f,abs(b))),plus(minus(a),e)))).
