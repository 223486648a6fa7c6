include('ordered_ring.ax').
fof(b_e, hypothesis, leq(b,e)).
fof(b_h, hypothesis, leq(b,h)).
fof(goal, conjecture, leq(min(times(b,abs(b)),b), max(min(e,max(times(h,abs(b)),d)),g))).
