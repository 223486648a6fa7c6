include('ordered_ring.ax').
fof(b_g, hypothesis, leq(b,g)).
fof(c_f, hypothesis, leq(c,f)).
fof(d_f, hypothesis, leq(d,f)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(min(minus(h),minus(abs(max(max(f,g),times(abs(g),plus(g,times(abs(a),f))))))), min(max(b,minus(d)),minus(max(times(plus(g,times(c,abs(a))),abs(g)),max(b,min(a,d))))))).
