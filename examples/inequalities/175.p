include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(c_f, hypothesis, leq(c,f)).
fof(goal, conjecture, leq(times(abs(h),times(min(times(minus(f),abs(f)),min(h,times(a,abs(a)))),abs(g))), times(abs(h),abs(times(abs(g),min(max(a,max(a,times(h,abs(a)))),times(abs(f),abs(minus(c))))))))).
