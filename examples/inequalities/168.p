include('ordered_ring.ax').
fof(c_e, hypothesis, leq(c,e)).
fof(c_f, hypothesis, leq(c,f)).
fof(goal, conjecture, leq(times(abs(c),plus(f,max(plus(minus(e),d),c))), max(b,times(abs(c),plus(f,max(abs(max(a,f)),plus(d,minus(c)))))))).
