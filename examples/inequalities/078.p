include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(a_f, hypothesis, leq(a,f)).
fof(c_g, hypothesis, leq(c,g)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(max(minus(plus(c,plus(e,f))),plus(minus(times(abs(h),max(max(h,f),plus(g,h)))),e)), max(minus(plus(c,plus(a,a))),plus(minus(times(max(a,plus(c,d)),abs(h))),e)))).
