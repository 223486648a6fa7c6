include('ordered_ring.ax').
fof(c_f, hypothesis, leq(c,f)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(min(plus(min(plus(times(abs(d),d),min(e,d)),b),plus(c,times(abs(d),c))),c), plus(plus(times(e,abs(d)),g),plus(abs(max(g,times(abs(d),f))),c)))).
