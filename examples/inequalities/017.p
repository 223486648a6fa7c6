include('ordered_ring.ax').
fof(b_g, hypothesis, leq(b,g)).
fof(c_g, hypothesis, leq(c,g)).
fof(goal, conjecture, leq(max(c,plus(min(times(abs(d),b),g),b)), max(abs(g),plus(times(g,abs(d)),b)))).
