include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(plus(min(d,plus(d,a)),a), plus(a,min(e,plus(abs(max(e,f)),g))))).
