include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(b_e, hypothesis, leq(b,e)).
fof(c_f, hypothesis, leq(c,f)).
fof(c_g, hypothesis, leq(c,g)).
fof(d_f, hypothesis, leq(d,f)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(times(abs(f),min(a,min(c,max(max(b,c),min(minus(max(minus(b),f)),d))))), times(abs(f),min(h,min(max(g,c),max(max(f,e),min(h,minus(max(d,minus(e)))))))))).
