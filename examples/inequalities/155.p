include('ordered_ring.ax').
fof(b_f, hypothesis, leq(b,f)).
fof(c_f, hypothesis, leq(c,f)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(min(times(abs(a),min(plus(b,c),b)),minus(max(abs(min(g,times(f,abs(c)))),times(abs(f),abs(e))))), min(times(abs(a),plus(f,f)),minus(max(min(d,times(b,abs(c))),times(abs(f),d)))))).
