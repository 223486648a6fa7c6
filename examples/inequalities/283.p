include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(b_f, hypothesis, leq(b,f)).
fof(b_g, hypothesis, leq(b,g)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(plus(times(plus(f,b),abs(c)),max(max(times(abs(b),b),min(min(times(max(d,d),abs(c)),plus(b,a)),d)),a)), plus(max(h,max(times(abs(b),f),min(times(max(e,g),abs(c)),plus(h,g)))),times(abs(c),plus(f,g))))).
