include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(b_f, hypothesis, leq(b,f)).
fof(c_f, hypothesis, leq(c,f)).
fof(d_f, hypothesis, leq(d,f)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(times(abs(b),max(max(a,plus(c,g)),max(min(d,b),min(plus(a,d),d)))), times(max(abs(abs(max(c,max(plus(max(f,c),g),f)))),max(f,max(h,min(max(plus(f,a),e),g)))),abs(b)))).
