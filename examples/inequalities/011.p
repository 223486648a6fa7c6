include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(b_e, hypothesis, leq(b,e)).
fof(b_f, hypothesis, leq(b,f)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(plus(plus(max(min(plus(max(max(min(a,c),d),b),f),e),plus(plus(b,c),c)),min(b,d)),e), plus(plus(max(plus(plus(f,c),c),plus(max(max(f,f),f),f)),min(f,e)),e))).
