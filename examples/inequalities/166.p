include('ordered_ring.ax').
fof(b_h, hypothesis, leq(b,h)).
fof(c_e, hypothesis, leq(c,e)).
fof(c_g, hypothesis, leq(c,g)).
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(max(min(c,d),min(plus(min(h,max(d,c)),b),times(abs(f),min(c,b)))), max(min(e,e),max(a,abs(min(times(abs(f),min(h,g)),plus(max(e,g),b))))))).
