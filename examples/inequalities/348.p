include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(b_e, hypothesis, leq(b,e)).
fof(d_f, hypothesis, leq(d,f)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(minus(max(plus(c,max(max(g,g),f)),times(abs(c),max(minus(b),min(g,f))))), minus(max(times(abs(c),max(minus(e),min(d,d))),plus(max(a,d),c))))).
