include('ordered_ring.ax').
fof(b_f, hypothesis, leq(b,f)).
fof(b_g, hypothesis, leq(b,g)).
fof(b_h, hypothesis, leq(b,h)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(times(plus(h,times(min(max(max(d,min(b,b)),d),b),abs(g))),abs(c)), max(times(abs(c),plus(h,times(min(h,max(abs(max(min(f,g),g)),g)),abs(g)))),h))).
