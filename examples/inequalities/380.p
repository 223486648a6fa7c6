include('ordered_ring.ax').
fof(b_e, hypothesis, leq(b,e)).
fof(b_f, hypothesis, leq(b,f)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(times(min(times(b,abs(a)),times(max(min(d,b),b),abs(a))),abs(d)), times(min(times(abs(a),max(abs(h),f)),times(abs(a),e)),abs(d)))).
