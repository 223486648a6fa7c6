include('ordered_ring.ax').
fof(c_f, hypothesis, leq(c,f)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(minus(max(h,max(abs(times(abs(d),plus(max(min(f,minus(plus(b,d))),abs(abs(times(abs(h),e)))),f))),c))), minus(times(abs(d),plus(f,max(min(a,min(minus(plus(b,f)),c)),times(abs(h),d))))))).
