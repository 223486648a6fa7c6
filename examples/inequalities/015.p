include('ordered_ring.ax').
fof(b_g, hypothesis, leq(b,g)).
fof(c_g, hypothesis, leq(c,g)).
fof(goal, conjecture, leq(times(min(e,min(times(abs(d),c),b)),abs(d)), times(abs(d),abs(min(g,times(abs(d),abs(g))))))).
