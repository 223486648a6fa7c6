include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(a_h, hypothesis, leq(a,h)).
fof(c_g, hypothesis, leq(c,g)).
fof(d_f, hypothesis, leq(d,f)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(min(max(minus(abs(max(min(times(abs(a),g),h),e))),min(a,plus(d,max(c,a)))),d), min(max(plus(h,abs(max(g,g))),minus(min(min(f,min(times(c,abs(a)),a)),b))),f))).
