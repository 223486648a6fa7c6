include('ordered_ring.ax').
fof(c_e, hypothesis, leq(c,e)).
fof(c_h, hypothesis, leq(c,h)).
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(min(times(max(d,c),abs(d)),c), abs(min(h,times(max(e,e),abs(d)))))).
