include('ordered_ring.ax').
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(max(times(d,abs(a)),d), max(h,times(max(h,g),abs(a))))).
