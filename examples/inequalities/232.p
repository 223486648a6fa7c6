include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(b_e, hypothesis, leq(b,e)).
fof(b_f, hypothesis, leq(b,f)).
fof(b_h, hypothesis, leq(b,h)).
fof(c_f, hypothesis, leq(c,f)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(min(plus(times(abs(b),min(plus(c,min(b,b)),c)),b),plus(b,min(min(a,d),plus(a,d)))), min(max(d,plus(times(min(f,plus(f,min(h,e))),abs(b)),b)),plus(f,min(plus(f,a),abs(max(min(g,f),a))))))).
