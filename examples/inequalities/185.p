include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(b_e, hypothesis, leq(b,e)).
fof(b_f, hypothesis, leq(b,f)).
fof(goal, conjecture, leq(min(b,plus(g,min(b,a))), min(plus(min(e,h),g),f))).
