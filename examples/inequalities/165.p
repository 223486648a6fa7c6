include('ordered_ring.ax').
fof(b_f, hypothesis, leq(b,f)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(max(max(d,d),plus(b,a)), max(plus(a,f),max(g,max(h,e))))).
