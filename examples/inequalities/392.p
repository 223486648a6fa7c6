include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(b_e, hypothesis, leq(b,e)).
fof(b_h, hypothesis, leq(b,h)).
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(max(min(b,b),plus(min(b,a),minus(times(e,abs(b))))), max(min(h,e),plus(minus(min(min(d,times(d,abs(b))),d)),abs(e))))).
