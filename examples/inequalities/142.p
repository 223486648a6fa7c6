include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(a_h, hypothesis, leq(a,h)).
fof(b_f, hypothesis, leq(b,f)).
fof(c_g, hypothesis, leq(c,g)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(plus(d,plus(min(min(minus(max(min(max(plus(e,g),g),abs(g)),d)),h),plus(a,plus(d,b))),h)), abs(plus(abs(plus(h,min(plus(plus(f,f),h),minus(min(c,plus(a,g)))))),d)))).
