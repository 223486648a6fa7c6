include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(c_e, hypothesis, leq(c,e)).
fof(c_g, hypothesis, leq(c,g)).
fof(c_h, hypothesis, leq(c,h)).
fof(goal, conjecture, leq(plus(minus(max(h,min(min(h,e),h))),max(plus(h,c),min(plus(times(abs(d),c),b),times(c,abs(c))))), plus(abs(max(min(plus(b,times(max(g,h),abs(d))),times(h,abs(c))),plus(h,g))),minus(max(a,min(c,min(c,a))))))).
