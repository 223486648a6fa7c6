include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(b_h, hypothesis, leq(b,h)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_f, hypothesis, leq(d,f)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(plus(times(min(times(min(a,min(d,min(times(b,abs(b)),a))),abs(e)),f),abs(d)),plus(plus(e,d),d)), plus(times(times(abs(e),min(e,min(h,times(abs(b),h)))),abs(d)),plus(plus(f,e),max(g,d))))).
