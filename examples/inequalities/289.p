include('ordered_ring.ax').
fof(b_e, hypothesis, leq(b,e)).
fof(b_f, hypothesis, leq(b,f)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(min(d,min(b,b)), min(min(abs(e),f),f))).
