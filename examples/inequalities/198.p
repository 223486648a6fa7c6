include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(b_f, hypothesis, leq(b,f)).
fof(c_e, hypothesis, leq(c,e)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(minus(max(plus(max(a,h),g),plus(e,minus(min(b,d))))), minus(max(min(plus(minus(min(h,f)),c),b),plus(d,a))))).
