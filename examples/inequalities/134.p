include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(b_f, hypothesis, leq(b,f)).
fof(c_h, hypothesis, leq(c,h)).
fof(goal, conjecture, leq(max(plus(a,d),plus(b,c)), max(plus(g,d),plus(f,h)))).
