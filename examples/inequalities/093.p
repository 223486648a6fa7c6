include('ordered_ring.ax').
fof(b_f, hypothesis, leq(b,f)).
fof(c_f, hypothesis, leq(c,f)).
fof(c_h, hypothesis, leq(c,h)).
fof(goal, conjecture, leq(min(max(times(abs(f),c),c),b), min(f,max(f,times(abs(f),h))))).
