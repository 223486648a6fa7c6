include('ordered_ring.ax').
fof(b_e, hypothesis, leq(b,e)).
fof(c_h, hypothesis, leq(c,h)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_f, hypothesis, leq(d,f)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(min(times(abs(a),b),plus(max(d,min(e,c)),times(abs(h),min(min(d,d),e)))), min(times(abs(a),e),plus(times(abs(h),min(f,e)),max(h,h))))).
