include('ordered_ring.ax').
fof(c_g, hypothesis, leq(c,g)).
fof(c_h, hypothesis, leq(c,h)).
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(times(minus(minus(minus(minus(max(c,max(c,d)))))),abs(d)), times(abs(d),minus(minus(minus(minus(max(abs(max(h,max(e,g))),d)))))))).
