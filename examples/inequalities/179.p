include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(b_f, hypothesis, leq(b,f)).
fof(b_h, hypothesis, leq(b,h)).
fof(c_f, hypothesis, leq(c,f)).
fof(c_g, hypothesis, leq(c,g)).
fof(goal, conjecture, leq(minus(max(plus(abs(plus(min(min(h,g),minus(c)),min(h,f))),h),g)), max(f,minus(min(plus(h,plus(min(b,b),min(min(a,c),minus(f)))),e))))).
