include('ordered_ring.ax').
fof(b_f, hypothesis, leq(b,f)).
fof(b_g, hypothesis, leq(b,g)).
fof(b_h, hypothesis, leq(b,h)).
fof(c_g, hypothesis, leq(c,g)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(times(plus(times(abs(h),min(d,b)),max(b,max(plus(f,c),b))),abs(f)), abs(times(plus(times(min(g,f),abs(h)),max(max(abs(plus(f,g)),g),h)),abs(f))))).
