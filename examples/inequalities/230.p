include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(b_f, hypothesis, leq(b,f)).
fof(c_h, hypothesis, leq(c,h)).
fof(goal, conjecture, leq(plus(c,max(b,a)), max(f,abs(plus(max(e,f),h))))).
