include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(b_f, hypothesis, leq(b,f)).
fof(c_g, hypothesis, leq(c,g)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(plus(d,min(e,plus(g,times(min(a,min(min(max(a,a),b),times(abs(d),plus(minus(g),d)))),abs(h))))), plus(d,plus(g,times(abs(h),min(min(f,max(e,e)),times(abs(plus(g,minus(c))),abs(d)))))))).
