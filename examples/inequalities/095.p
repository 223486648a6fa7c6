include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(a_h, hypothesis, leq(a,h)).
fof(d_f, hypothesis, leq(d,f)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(times(minus(max(max(h,max(plus(plus(h,g),minus(d)),e)),max(h,e))),abs(b)), times(abs(abs(minus(max(min(h,a),plus(minus(f),plus(a,d)))))),abs(b)))).
