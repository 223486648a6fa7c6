include('ordered_ring.ax').
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(times(abs(g),plus(f,times(d,abs(a)))), times(abs(g),plus(times(abs(a),f),f)))).
