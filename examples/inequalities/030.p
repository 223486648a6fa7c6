include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(c_e, hypothesis, leq(c,e)).
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(min(e,min(a,max(plus(d,h),c))), abs(abs(min(f,max(plus(e,h),max(e,c))))))).
