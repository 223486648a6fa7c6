include('ordered_ring.ax').
fof(c_e, hypothesis, leq(c,e)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(min(c,d), abs(min(max(f,e),e)))).
