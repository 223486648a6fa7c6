include('ordered_ring.ax').
fof(b_f, hypothesis, leq(b,f)).
fof(c_e, hypothesis, leq(c,e)).
fof(c_g, hypothesis, leq(c,g)).
fof(goal, conjecture, leq(min(min(d,minus(max(max(h,minus(min(c,b))),g))),f), abs(minus(min(c,max(c,minus(min(e,f)))))))).
