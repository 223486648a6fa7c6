include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(b_g, hypothesis, leq(b,g)).
fof(c_g, hypothesis, leq(c,g)).
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(max(minus(min(minus(b),plus(h,max(max(min(g,g),e),times(h,abs(c)))))),min(plus(e,b),h)), max(minus(min(plus(a,max(times(a,abs(c)),max(d,min(min(c,h),b)))),minus(g))),max(f,plus(e,g))))).
