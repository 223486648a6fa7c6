include('ordered_ring.ax').
fof(c_e, hypothesis, leq(c,e)).
fof(c_h, hypothesis, leq(c,h)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(min(min(h,max(d,max(c,times(abs(c),minus(times(max(times(max(c,h),abs(c)),min(max(d,h),e)),abs(d))))))),h), max(abs(e),max(e,times(minus(times(abs(d),max(min(c,c),times(d,abs(c))))),abs(c)))))).
