include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(b_f, hypothesis, leq(b,f)).
fof(c_e, hypothesis, leq(c,e)).
fof(c_f, hypothesis, leq(c,f)).
fof(d_f, hypothesis, leq(d,f)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(plus(a,max(min(times(min(d,b),abs(e)),c),plus(min(times(min(b,max(c,a)),abs(c)),d),d))), plus(abs(max(abs(plus(times(min(max(f,e),f),abs(c)),g)),min(times(abs(e),min(f,f)),e))),a))).
