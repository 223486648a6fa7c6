include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(a_h, hypothesis, leq(a,h)).
fof(b_f, hypothesis, leq(b,f)).
fof(c_f, hypothesis, leq(c,f)).
fof(c_h, hypothesis, leq(c,h)).
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(min(plus(d,times(abs(f),minus(e))),minus(min(minus(max(a,a)),max(max(h,f),min(h,f))))), abs(min(plus(d,times(abs(f),minus(d))),minus(min(max(max(b,c),min(min(c,a),c)),minus(max(h,g)))))))).
