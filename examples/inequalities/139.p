include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(b_e, hypothesis, leq(b,e)).
fof(goal, conjecture, leq(times(min(d,minus(abs(max(plus(f,minus(b)),a)))),abs(d)), times(abs(minus(plus(minus(max(e,e)),a))),abs(d)))).
