include('ordered_ring.ax').
fof(b_f, hypothesis, leq(b,f)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(minus(min(abs(abs(abs(h))),f)), minus(min(min(b,e),d)))).
