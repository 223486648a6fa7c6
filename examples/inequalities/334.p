include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(c_f, hypothesis, leq(c,f)).
fof(c_h, hypothesis, leq(c,h)).
fof(goal, conjecture, leq(plus(d,plus(times(c,abs(h)),min(max(c,a),b))), plus(d,plus(abs(max(h,f)),times(h,abs(h)))))).
