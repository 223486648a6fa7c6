include('ordered_ring.ax').
fof(c_e, hypothesis, leq(c,e)).
fof(c_f, hypothesis, leq(c,f)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(plus(max(plus(c,d),plus(plus(c,c),c)),d), abs(plus(max(max(plus(f,max(e,f)),plus(plus(c,f),max(g,f))),g),d)))).
