include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(b_f, hypothesis, leq(b,f)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(times(abs(d),minus(max(times(times(abs(d),times(abs(e),plus(times(abs(f),f),max(a,plus(plus(f,f),e))))),abs(g)),g))), max(times(abs(d),abs(minus(min(times(times(times(plus(times(b,abs(f)),plus(plus(a,d),e)),abs(e)),abs(d)),abs(g)),e)))),b))).
