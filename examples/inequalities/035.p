include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(a_h, hypothesis, leq(a,h)).
fof(b_f, hypothesis, leq(b,f)).
fof(c_g, hypothesis, leq(c,g)).
fof(goal, conjecture, leq(plus(times(abs(a),min(max(plus(c,a),min(f,plus(b,c))),a)),d), plus(d,times(min(max(max(plus(f,c),abs(plus(g,g))),e),h),abs(a))))).
