include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(b_g, hypothesis, leq(b,g)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(times(abs(b),min(plus(d,a),min(plus(e,d),b))), times(abs(b),min(min(plus(e,e),g),max(abs(max(plus(f,f),b)),a))))).
