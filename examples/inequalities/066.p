include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(b_e, hypothesis, leq(b,e)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_f, hypothesis, leq(d,f)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(times(abs(b),min(h,max(max(min(a,min(g,b)),min(d,d)),d))), times(abs(b),max(g,max(e,abs(max(min(f,g),abs(min(f,max(c,max(e,h))))))))))).
