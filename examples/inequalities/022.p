include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(b_h, hypothesis, leq(b,h)).
fof(goal, conjecture, leq(min(d,minus(max(times(max(h,h),abs(f)),abs(h)))), abs(max(h,minus(max(times(max(b,min(min(h,a),e)),abs(f)),b)))))).
