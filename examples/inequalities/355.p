include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(b_f, hypothesis, leq(b,f)).
fof(c_f, hypothesis, leq(c,f)).
fof(goal, conjecture, leq(max(plus(plus(min(min(min(b,a),d),d),h),g),c), max(max(plus(max(g,plus(min(g,f),h)),g),f),f))).
