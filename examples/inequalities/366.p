include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(b_f, hypothesis, leq(b,f)).
fof(c_g, hypothesis, leq(c,g)).
fof(goal, conjecture, leq(plus(minus(min(abs(max(b,plus(e,plus(minus(b),h)))),times(g,abs(b)))),f), plus(max(minus(min(h,min(plus(plus(minus(f),a),e),times(abs(b),c)))),h),f))).
