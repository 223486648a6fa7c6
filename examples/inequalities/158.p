include('ordered_ring.ax').
fof(b_f, hypothesis, leq(b,f)).
fof(c_f, hypothesis, leq(c,f)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(max(max(d,min(h,c)),b), max(f,max(f,max(g,b))))).
