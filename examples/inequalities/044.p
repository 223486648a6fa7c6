include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(c_h, hypothesis, leq(c,h)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(min(f,plus(minus(max(f,plus(d,times(max(a,max(times(max(e,max(max(g,f),b)),abs(f)),times(h,abs(a)))),abs(f))))),c)), max(plus(minus(plus(d,times(abs(f),max(times(abs(f),max(a,d)),times(abs(a),c))))),c),a))).
