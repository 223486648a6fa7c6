include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(b_f, hypothesis, leq(b,f)).
fof(c_h, hypothesis, leq(c,h)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(min(plus(a,times(max(d,c),abs(a))),plus(b,a)), min(max(a,plus(f,f)),abs(plus(times(abs(a),max(h,max(h,e))),a))))).
