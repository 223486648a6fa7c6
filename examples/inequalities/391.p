include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(b_h, hypothesis, leq(b,h)).
fof(c_f, hypothesis, leq(c,f)).
fof(c_g, hypothesis, leq(c,g)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(minus(abs(min(min(max(minus(d),plus(minus(c),h)),min(minus(times(a,abs(d))),f)),max(minus(d),g)))), minus(min(minus(max(g,a)),min(max(plus(minus(g),b),minus(e)),min(c,minus(times(abs(d),f)))))))).
