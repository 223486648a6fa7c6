include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(a_h, hypothesis, leq(a,h)).
fof(b_f, hypothesis, leq(b,f)).
fof(b_g, hypothesis, leq(b,g)).
fof(b_h, hypothesis, leq(b,h)).
fof(goal, conjecture, leq(min(b,max(max(plus(b,min(a,times(a,abs(g)))),plus(f,b)),minus(g))), max(max(max(plus(h,f),plus(min(times(h,abs(g)),g),f)),g),minus(b)))).
