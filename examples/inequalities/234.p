include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(b_h, hypothesis, leq(b,h)).
fof(c_g, hypothesis, leq(c,g)).
fof(d_f, hypothesis, leq(d,f)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(min(min(plus(min(minus(f),d),e),max(plus(min(a,b),min(f,c)),b)),f), min(plus(e,min(minus(d),g)),max(h,plus(g,max(abs(h),d)))))).
