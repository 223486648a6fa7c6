include('ordered_ring.ax').
fof(d_g, hypothesis, leq(d,g)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(min(d,d), abs(abs(min(h,g))))).
