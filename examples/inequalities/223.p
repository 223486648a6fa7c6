include('ordered_ring.ax').
fof(c_g, hypothesis, leq(c,g)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(min(plus(max(minus(h),minus(g)),times(abs(h),plus(min(e,d),e))),a), abs(plus(max(max(minus(c),a),minus(d)),max(times(abs(h),plus(e,max(h,a))),b))))).
