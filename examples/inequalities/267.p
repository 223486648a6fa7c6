include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(c_f, hypothesis, leq(c,f)).
fof(goal, conjecture, leq(min(times(min(a,c),abs(c)),e), times(abs(max(d,abs(abs(min(f,e))))),abs(c)))).
