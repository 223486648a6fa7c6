include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(a_h, hypothesis, leq(a,h)).
fof(b_h, hypothesis, leq(b,h)).
fof(c_h, hypothesis, leq(c,h)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(plus(min(min(e,plus(min(plus(plus(times(max(d,a),abs(d)),e),a),a),times(abs(g),b))),times(c,abs(f))),f), plus(min(plus(times(h,abs(g)),min(h,plus(a,plus(times(abs(d),max(f,f)),e)))),times(h,abs(f))),f))).
