include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(b_f, hypothesis, leq(b,f)).
fof(c_e, hypothesis, leq(c,e)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(minus(times(abs(d),plus(minus(plus(min(min(d,g),plus(b,minus(e))),g)),abs(h)))), minus(times(abs(d),plus(min(a,b),minus(plus(min(max(f,h),plus(f,minus(c))),g))))))).
