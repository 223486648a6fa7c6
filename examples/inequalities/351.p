include('ordered_ring.ax').
fof(c_g, hypothesis, leq(c,g)).
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(minus(minus(min(e,min(max(c,d),d)))), max(f,minus(minus(abs(abs(max(abs(e),g)))))))).
