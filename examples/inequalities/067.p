include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(b_e, hypothesis, leq(b,e)).
fof(b_g, hypothesis, leq(b,g)).
fof(c_e, hypothesis, leq(c,e)).
fof(goal, conjecture, leq(minus(times(abs(a),min(abs(min(abs(plus(f,e)),e)),g))), minus(times(min(min(b,plus(c,a)),b),abs(a))))).
