include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(a_h, hypothesis, leq(a,h)).
fof(b_f, hypothesis, leq(b,f)).
fof(b_h, hypothesis, leq(b,h)).
fof(c_g, hypothesis, leq(c,g)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(plus(d,max(b,min(h,minus(abs(max(times(abs(e),minus(a)),max(g,plus(min(h,min(h,g)),h)))))))), plus(e,max(f,minus(max(max(plus(min(b,min(a,d)),h),c),times(abs(e),minus(h)))))))).
