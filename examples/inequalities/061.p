include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(b_e, hypothesis, leq(b,e)).
fof(c_e, hypothesis, leq(c,e)).
fof(c_h, hypothesis, leq(c,h)).
fof(d_g, hypothesis, leq(d,g)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(min(plus(a,max(max(c,c),d)),plus(g,plus(times(abs(g),d),b))), min(abs(max(plus(g,plus(e,times(g,abs(g)))),d)),plus(g,max(h,abs(max(e,h))))))).
