include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(b_f, hypothesis, leq(b,f)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(plus(max(b,max(d,d)),times(plus(d,a),abs(h))), plus(times(abs(h),plus(max(b,g),d)),max(f,max(g,e))))).
