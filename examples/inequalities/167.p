include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(b_f, hypothesis, leq(b,f)).
fof(b_g, hypothesis, leq(b,g)).
fof(c_g, hypothesis, leq(c,g)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(min(max(d,min(f,times(min(d,d),abs(c)))),max(min(b,max(b,a)),plus(times(max(b,min(d,c)),abs(d)),b))), min(max(max(abs(times(abs(c),min(h,e))),d),h),max(plus(g,times(max(g,f),abs(d))),max(f,f))))).
