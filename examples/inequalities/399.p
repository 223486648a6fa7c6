include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(a_g, hypothesis, leq(a,g)).
fof(b_e, hypothesis, leq(b,e)).
fof(goal, conjecture, leq(plus(plus(times(plus(a,f),abs(e)),times(max(plus(b,g),times(min(a,b),abs(h))),abs(c))),f), plus(f,plus(times(abs(c),max(plus(g,max(max(a,e),h)),times(min(e,g),abs(h)))),times(abs(e),plus(f,max(e,b))))))).
