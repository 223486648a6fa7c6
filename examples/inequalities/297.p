include('ordered_ring.ax').
fof(c_e, hypothesis, leq(c,e)).
fof(c_h, hypothesis, leq(c,h)).
fof(d_f, hypothesis, leq(d,f)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(minus(plus(b,minus(max(minus(plus(h,e)),min(h,times(abs(a),plus(c,d))))))), minus(plus(b,minus(max(times(plus(h,f),abs(a)),minus(plus(c,d)))))))).
