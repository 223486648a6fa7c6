include('ordered_ring.ax').
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(times(plus(h,d),abs(c)), times(abs(c),plus(h,abs(abs(f)))))).
