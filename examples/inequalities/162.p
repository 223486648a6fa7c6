include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(a_g, hypothesis, leq(a,g)).
fof(b_e, hypothesis, leq(b,e)).
fof(c_e, hypothesis, leq(c,e)).
fof(goal, conjecture, leq(minus(max(h,max(minus(min(e,min(plus(max(min(b,a),max(c,a)),c),d))),e))), minus(minus(plus(max(min(g,e),abs(max(e,e))),e))))).
