include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(b_f, hypothesis, leq(b,f)).
fof(b_h, hypothesis, leq(b,h)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_f, hypothesis, leq(d,f)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(min(times(b,abs(g)),plus(plus(d,max(max(a,b),d)),d)), min(times(abs(g),f),plus(plus(f,max(h,max(f,h))),e)))).
