include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(b_h, hypothesis, leq(b,h)).
fof(goal, conjecture, leq(min(a,max(b,min(c,a))), max(e,abs(h)))).
