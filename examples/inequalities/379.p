include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(b_e, hypothesis, leq(b,e)).
fof(c_g, hypothesis, leq(c,g)).
fof(c_h, hypothesis, leq(c,h)).
fof(goal, conjecture, leq(plus(plus(plus(d,plus(minus(e),times(min(b,c),abs(d)))),a),min(plus(c,g),c)), plus(min(plus(h,g),g),abs(plus(h,plus(d,max(plus(max(minus(b),a),times(abs(d),g)),c))))))).
