include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(b_g, hypothesis, leq(b,g)).
fof(c_h, hypothesis, leq(c,h)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(times(abs(h),plus(min(min(c,h),d),plus(g,times(abs(a),min(minus(minus(plus(c,d))),min(a,b)))))), times(plus(max(d,abs(plus(times(abs(a),min(min(g,f),minus(minus(plus(h,c))))),g))),abs(min(h,e))),abs(h)))).
