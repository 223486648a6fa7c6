include('ordered_ring.ax').
fof(b_h, hypothesis, leq(b,h)).
fof(c_g, hypothesis, leq(c,g)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(minus(max(h,max(h,min(g,abs(plus(abs(max(plus(g,plus(minus(c),e)),g)),d)))))), minus(max(min(plus(plus(min(h,d),plus(minus(g),e)),d),d),b)))).
