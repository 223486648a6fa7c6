include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(a_f, hypothesis, leq(a,f)).
fof(c_h, hypothesis, leq(c,h)).
fof(goal, conjecture, leq(min(min(times(abs(a),plus(f,plus(min(times(c,abs(c)),d),min(a,a)))),h),g), max(times(abs(a),plus(abs(plus(abs(min(e,f)),times(abs(c),h))),f)),g))).
