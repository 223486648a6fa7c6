include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(b_f, hypothesis, leq(b,f)).
fof(goal, conjecture, leq(max(min(e,minus(abs(f))),b), max(max(minus(min(a,h)),f),f))).
