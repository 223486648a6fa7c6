include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(b_f, hypothesis, leq(b,f)).
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(min(min(times(abs(f),plus(times(a,abs(f)),b)),d),plus(d,plus(d,min(b,minus(f))))), max(h,min(abs(times(abs(f),max(plus(b,abs(times(g,abs(f)))),c))),abs(plus(plus(minus(b),e),d)))))).
