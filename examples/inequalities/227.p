include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(a_h, hypothesis, leq(a,h)).
fof(b_f, hypothesis, leq(b,f)).
fof(b_g, hypothesis, leq(b,g)).
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(max(times(abs(d),plus(min(a,a),h)),plus(min(f,d),max(b,minus(f)))), max(plus(e,max(g,minus(b))),abs(times(plus(h,abs(min(abs(e),h))),abs(d)))))).
