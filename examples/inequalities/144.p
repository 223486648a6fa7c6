include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(b_f, hypothesis, leq(b,f)).
fof(b_g, hypothesis, leq(b,g)).
fof(c_h, hypothesis, leq(c,h)).
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(times(max(max(plus(b,min(b,c)),times(abs(b),min(a,d))),d),abs(f)), max(times(max(abs(e),max(plus(max(f,a),min(g,h)),times(f,abs(b)))),abs(f)),c))).
