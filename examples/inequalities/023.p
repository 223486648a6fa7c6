include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(a_g, hypothesis, leq(a,g)).
fof(b_e, hypothesis, leq(b,e)).
fof(b_g, hypothesis, leq(b,g)).
fof(c_h, hypothesis, leq(c,h)).
fof(goal, conjecture, leq(times(times(minus(max(max(b,plus(max(minus(min(max(c,a),d)),g),min(e,g))),d)),abs(f)),abs(a)), abs(times(times(minus(plus(max(minus(max(h,max(f,e))),a),min(b,b))),abs(f)),abs(a))))).
