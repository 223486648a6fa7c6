include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(a_h, hypothesis, leq(a,h)).
fof(b_g, hypothesis, leq(b,g)).
fof(c_e, hypothesis, leq(c,e)).
fof(c_h, hypothesis, leq(c,h)).
fof(goal, conjecture, leq(plus(c,plus(b,times(abs(e),max(max(minus(h),a),min(plus(plus(g,plus(a,c)),d),min(a,a)))))), plus(plus(g,times(abs(e),max(f,abs(max(max(abs(minus(c)),f),min(h,plus(plus(g,plus(e,h)),d))))))),e))).
