include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(b_e, hypothesis, leq(b,e)).
fof(b_f, hypothesis, leq(b,f)).
fof(c_e, hypothesis, leq(c,e)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(min(min(min(b,b),minus(times(max(f,d),abs(c)))),minus(plus(e,h))), min(minus(plus(c,a)),min(min(f,e),minus(times(abs(c),min(g,d))))))).
