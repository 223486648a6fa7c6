include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(b_f, hypothesis, leq(b,f)).
fof(b_g, hypothesis, leq(b,g)).
fof(c_f, hypothesis, leq(c,f)).
fof(goal, conjecture, leq(plus(times(times(times(min(a,min(f,min(c,c))),abs(f)),abs(a)),abs(c)),min(min(b,b),c)), plus(times(times(times(min(e,max(d,f)),abs(f)),abs(a)),abs(c)),max(min(f,g),e)))).
