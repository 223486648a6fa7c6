include('ordered_ring.ax').
fof(c_h, hypothesis, leq(c,h)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(max(min(h,c),d), abs(max(h,g)))).
