include('ordered_ring.ax').
fof(b_e, hypothesis, leq(b,e)).
fof(b_f, hypothesis, leq(b,f)).
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(minus(max(plus(e,b),times(abs(b),min(times(abs(f),e),f)))), minus(max(min(plus(b,b),b),times(min(times(abs(f),d),min(min(b,h),b)),abs(b)))))).
