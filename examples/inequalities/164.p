include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(b_e, hypothesis, leq(b,e)).
fof(b_g, hypothesis, leq(b,g)).
fof(c_g, hypothesis, leq(c,g)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(min(e,min(min(e,times(plus(min(plus(max(b,d),b),c),d),abs(h))),times(max(plus(a,b),b),abs(h)))), min(max(abs(times(plus(d,min(g,plus(e,max(g,f)))),abs(h))),g),times(abs(h),max(g,plus(e,h)))))).
