include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(b_f, hypothesis, leq(b,f)).
fof(c_f, hypothesis, leq(c,f)).
fof(c_h, hypothesis, leq(c,h)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(max(plus(c,plus(a,d)),max(plus(c,d),b)), max(plus(plus(h,d),abs(f)),max(plus(max(h,f),h),f)))).
