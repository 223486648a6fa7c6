include('ordered_ring.ax').
fof(b_e, hypothesis, leq(b,e)).
fof(c_h, hypothesis, leq(c,h)).
fof(d_f, hypothesis, leq(d,f)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(plus(g,min(c,max(min(g,d),min(c,max(b,min(max(d,d),c)))))), plus(max(min(max(e,max(f,g)),h),max(f,g)),g))).
