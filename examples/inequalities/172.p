include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(b_f, hypothesis, leq(b,f)).
fof(b_g, hypothesis, leq(b,g)).
fof(c_h, hypothesis, leq(c,h)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(min(min(min(d,plus(max(b,d),c)),plus(b,min(b,a))),a), abs(min(max(plus(max(max(f,h),h),h),e),abs(plus(g,min(g,f))))))).
