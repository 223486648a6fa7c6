include('ordered_ring.ax').
fof(c_f, hypothesis, leq(c,f)).
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(min(min(g,c),d), min(e,max(f,f)))).
