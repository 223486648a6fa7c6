include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(a_g, hypothesis, leq(a,g)).
fof(b_g, hypothesis, leq(b,g)).
fof(b_h, hypothesis, leq(b,h)).
fof(c_f, hypothesis, leq(c,f)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(max(min(h,min(minus(g),b)),min(min(c,max(d,min(a,a))),g)), max(min(max(max(h,min(g,f)),e),max(f,c)),min(abs(max(b,h)),minus(b))))).
