include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(b_e, hypothesis, leq(b,e)).
fof(c_g, hypothesis, leq(c,g)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_f, hypothesis, leq(d,f)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(plus(max(min(b,b),d),min(times(abs(d),max(times(abs(c),times(abs(c),c)),d)),max(a,d))), max(c,plus(min(times(abs(d),max(max(times(times(g,abs(c)),abs(c)),d),g)),max(max(g,f),f)),max(e,e))))).
