include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(a_h, hypothesis, leq(a,h)).
fof(b_f, hypothesis, leq(b,f)).
fof(c_f, hypothesis, leq(c,f)).
fof(goal, conjecture, leq(plus(c,min(plus(max(min(plus(plus(d,a),c),b),a),b),c)), plus(c,min(plus(max(abs(min(max(plus(plus(abs(g),d),c),h),abs(f))),h),b),f)))).
