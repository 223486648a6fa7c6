include('ordered_ring.ax').
fof(c_f, hypothesis, leq(c,f)).
fof(c_g, hypothesis, leq(c,g)).
fof(c_h, hypothesis, leq(c,h)).
fof(goal, conjecture, leq(minus(plus(times(max(f,plus(g,h)),abs(h)),a)), abs(minus(plus(times(max(min(plus(c,c),e),c),abs(h)),a))))).
