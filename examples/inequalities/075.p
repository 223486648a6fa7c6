include('ordered_ring.ax').
fof(c_e, hypothesis, leq(c,e)).
fof(c_g, hypothesis, leq(c,g)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(minus(max(times(abs(f),plus(e,f)),times(abs(e),g))), minus(max(times(abs(e),c),times(plus(d,c),abs(f)))))).
