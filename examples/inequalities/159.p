include('ordered_ring.ax').
fof(b_f, hypothesis, leq(b,f)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(min(minus(abs(f)),min(times(min(f,plus(b,d)),abs(d)),c)), min(times(abs(d),plus(b,h)),minus(b)))).
