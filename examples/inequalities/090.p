include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(b_e, hypothesis, leq(b,e)).
fof(d_f, hypothesis, leq(d,f)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(minus(abs(min(max(plus(e,g),min(f,f)),max(a,minus(times(abs(d),plus(a,f))))))), minus(min(max(plus(b,d),min(min(c,d),d)),minus(times(plus(f,h),abs(d))))))).
