include('ordered_ring.ax').
fof(b_g, hypothesis, leq(b,g)).
fof(c_g, hypothesis, leq(c,g)).
fof(c_h, hypothesis, leq(c,h)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(plus(minus(max(h,max(b,minus(d)))),max(c,plus(min(max(b,times(d,abs(h))),e),f))), abs(plus(minus(max(minus(e),c)),max(plus(max(times(abs(h),g),g),f),g))))).
