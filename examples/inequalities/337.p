include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(b_e, hypothesis, leq(b,e)).
fof(b_f, hypothesis, leq(b,f)).
fof(c_f, hypothesis, leq(c,f)).
fof(goal, conjecture, leq(minus(abs(max(min(g,f),min(e,f)))), minus(max(min(min(b,b),e),min(a,c))))).
