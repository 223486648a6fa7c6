include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(a_g, hypothesis, leq(a,g)).
fof(d_f, hypothesis, leq(d,f)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(min(times(plus(min(times(abs(f),max(times(abs(c),plus(a,d)),min(plus(d,a),a))),a),d),abs(f)),times(a,abs(b))), min(times(abs(b),e),times(abs(f),plus(times(abs(f),max(abs(plus(e,f)),times(plus(h,g),abs(c)))),d))))).
