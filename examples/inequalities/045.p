include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(b_h, hypothesis, leq(b,h)).
fof(c_h, hypothesis, leq(c,h)).
fof(goal, conjecture, leq(times(times(abs(d),plus(plus(a,b),c)),abs(e)), times(times(plus(h,plus(h,f)),abs(d)),abs(e)))).
