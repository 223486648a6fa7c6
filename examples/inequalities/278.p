include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(a_g, hypothesis, leq(a,g)).
fof(c_f, hypothesis, leq(c,f)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(minus(max(f,abs(plus(f,times(abs(a),max(f,times(abs(f),g))))))), minus(max(a,plus(times(abs(a),max(c,times(a,abs(f)))),d))))).
