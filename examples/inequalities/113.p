include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(plus(a,plus(d,h)), abs(plus(abs(e),plus(h,g))))).
