include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(a_f, hypothesis, leq(a,f)).
fof(b_g, hypothesis, leq(b,g)).
fof(b_h, hypothesis, leq(b,h)).
fof(c_g, hypothesis, leq(c,g)).
fof(d_f, hypothesis, leq(d,f)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(max(min(max(times(abs(a),c),a),d),max(max(max(min(plus(plus(e,d),times(abs(h),d)),d),b),b),a)), max(max(abs(f),times(abs(a),g)),max(max(g,max(max(abs(min(plus(plus(f,e),times(abs(h),h)),h)),h),c)),e)))).
