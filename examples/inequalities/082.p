include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(b_e, hypothesis, leq(b,e)).
fof(c_f, hypothesis, leq(c,f)).
fof(goal, conjecture, leq(minus(min(minus(min(b,c)),f)), minus(min(minus(min(f,e)),a)))).
