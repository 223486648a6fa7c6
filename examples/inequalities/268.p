include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(b_f, hypothesis, leq(b,f)).
fof(b_g, hypothesis, leq(b,g)).
fof(c_g, hypothesis, leq(c,g)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_g, hypothesis, leq(d,g)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(min(plus(c,plus(d,plus(b,d))),plus(max(b,plus(max(d,times(a,abs(h))),min(min(times(abs(c),d),b),plus(b,b)))),f)), min(plus(g,plus(h,plus(e,f))),plus(max(f,plus(min(times(e,abs(c)),plus(g,g)),max(times(abs(h),g),max(g,c)))),f)))).
