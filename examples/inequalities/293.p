include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(a_h, hypothesis, leq(a,h)).
fof(b_f, hypothesis, leq(b,f)).
fof(b_h, hypothesis, leq(b,h)).
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(plus(min(plus(a,b),minus(abs(plus(f,abs(plus(min(plus(f,f),e),max(a,h))))))),e), plus(e,min(minus(min(plus(b,plus(min(plus(f,b),d),a)),f)),abs(max(plus(f,h),c)))))).
