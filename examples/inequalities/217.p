include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(b_h, hypothesis, leq(b,h)).
fof(c_e, hypothesis, leq(c,e)).
fof(c_h, hypothesis, leq(c,h)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(minus(min(plus(c,max(max(h,abs(max(h,f))),f)),min(max(e,plus(f,h)),minus(plus(c,d))))), minus(min(min(minus(plus(e,e)),min(b,plus(d,c))),plus(max(a,max(a,b)),c))))).
