include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(b_e, hypothesis, leq(b,e)).
fof(d_f, hypothesis, leq(d,f)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(max(max(minus(abs(g)),d),max(plus(times(plus(d,d),abs(d)),f),b)), max(max(e,plus(f,times(abs(d),abs(plus(f,abs(g)))))),abs(max(max(g,c),minus(a)))))).
