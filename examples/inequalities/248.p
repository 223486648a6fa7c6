include('ordered_ring.ax').
fof(b_g, hypothesis, leq(b,g)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(plus(min(times(b,abs(b)),min(h,d)),f), abs(plus(f,abs(min(abs(f),times(g,abs(b)))))))).
