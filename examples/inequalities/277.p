include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(c_f, hypothesis, leq(c,f)).
fof(c_g, hypothesis, leq(c,g)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(minus(max(max(max(f,min(h,g)),max(times(h,abs(b)),e)),max(max(b,e),c))), max(abs(minus(max(d,min(max(max(c,min(d,c)),times(abs(b),a)),e)))),h))).
