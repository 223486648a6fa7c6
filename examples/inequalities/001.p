include('ordered_ring.ax').
fof(b_e, hypothesis, leq(b,e)).
fof(b_h, hypothesis, leq(b,h)).
fof(c_e, hypothesis, leq(c,e)).
fof(c_h, hypothesis, leq(c,h)).
fof(goal, conjecture, leq(plus(f,min(max(b,c),min(b,min(times(minus(times(abs(b),max(e,d))),abs(c)),minus(h))))), abs(plus(f,min(min(h,min(minus(c),times(minus(times(abs(b),c)),abs(c)))),max(e,e)))))).
