include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(a_g, hypothesis, leq(a,g)).
fof(c_e, hypothesis, leq(c,e)).
fof(c_f, hypothesis, leq(c,f)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(plus(minus(abs(times(abs(c),plus(abs(max(min(f,f),times(abs(d),g))),g)))),minus(min(f,e))), plus(minus(min(f,min(c,times(abs(c),plus(max(min(d,a),times(a,abs(d))),g))))),minus(min(c,c))))).
