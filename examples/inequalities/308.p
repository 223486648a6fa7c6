include('ordered_ring.ax').
fof(b_f, hypothesis, leq(b,f)).
fof(goal, conjecture, leq(times(minus(minus(b)),abs(a)), times(abs(a),minus(min(minus(f),c))))).
