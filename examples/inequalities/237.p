include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(b_f, hypothesis, leq(b,f)).
fof(b_g, hypothesis, leq(b,g)).
fof(goal, conjecture, leq(plus(times(abs(e),b),min(minus(g),a)), max(h,max(max(plus(times(f,abs(e)),min(minus(b),h)),b),h)))).
