include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(a_h, hypothesis, leq(a,h)).
fof(c_f, hypothesis, leq(c,f)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(max(minus(f),max(times(times(times(a,abs(e)),abs(d)),abs(g)),min(d,times(a,abs(e))))), max(max(times(abs(g),times(times(e,abs(e)),abs(d))),min(times(h,abs(e)),h)),minus(c)))).
