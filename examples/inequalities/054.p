include('ordered_ring.ax').
fof(c_f, hypothesis, leq(c,f)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_g, hypothesis, leq(d,g)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(max(plus(min(d,c),d),plus(min(c,d),d)), max(plus(e,g),plus(abs(min(h,f)),d)))).
