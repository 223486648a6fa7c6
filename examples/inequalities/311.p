include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(minus(abs(minus(minus(min(h,g))))), minus(minus(minus(min(d,a)))))).
