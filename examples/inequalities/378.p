include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(a_h, hypothesis, leq(a,h)).
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(plus(b,times(abs(g),minus(plus(min(max(e,max(h,d)),abs(max(d,e))),b)))), plus(max(times(abs(g),max(minus(plus(b,min(min(e,max(d,min(a,c))),a))),e)),e),b))).
