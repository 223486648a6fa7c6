include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(a_h, hypothesis, leq(a,h)).
fof(c_h, hypothesis, leq(c,h)).
fof(d_f, hypothesis, leq(d,f)).
fof(d_g, hypothesis, leq(d,g)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(minus(abs(times(abs(h),max(plus(plus(f,min(g,h)),min(max(h,h),h)),g)))), minus(times(min(max(plus(min(d,a),plus(d,min(a,c))),d),g),abs(h))))).
