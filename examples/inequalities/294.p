include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(b_g, hypothesis, leq(b,g)).
fof(c_e, hypothesis, leq(c,e)).
fof(c_f, hypothesis, leq(c,f)).
fof(goal, conjecture, leq(times(abs(e),min(plus(min(b,a),times(plus(b,max(c,c)),abs(f))),g)), times(abs(plus(h,times(max(abs(plus(g,max(e,f))),g),abs(f)))),abs(e)))).
