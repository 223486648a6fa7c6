include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(a_h, hypothesis, leq(a,h)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(min(max(minus(h),plus(min(plus(h,min(b,a)),a),times(times(d,abs(a)),abs(f)))),b), max(max(plus(times(max(times(abs(a),g),c),abs(f)),min(h,plus(h,e))),minus(min(a,min(a,b)))),f))).
