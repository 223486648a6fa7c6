include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(b_e, hypothesis, leq(b,e)).
fof(goal, conjecture, leq(plus(plus(e,b),plus(times(a,abs(h)),c)), abs(max(b,plus(plus(c,max(times(e,abs(h)),c)),plus(max(e,e),e)))))).
