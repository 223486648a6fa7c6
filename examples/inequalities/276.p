include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(b_h, hypothesis, leq(b,h)).
fof(c_e, hypothesis, leq(c,e)).
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(plus(f,min(times(abs(h),c),minus(max(max(h,abs(minus(a))),times(abs(d),e))))), plus(f,min(minus(max(times(abs(d),d),max(b,minus(f)))),times(abs(h),e))))).
