include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(min(a,max(d,min(a,plus(d,e)))), min(max(f,max(plus(e,f),d)),e))).
