include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(c_f, hypothesis, leq(c,f)).
fof(d_e, hypothesis, leq(d,e)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(times(max(min(max(plus(d,d),a),c),c),abs(e)), times(abs(max(max(max(f,plus(e,f)),h),f)),abs(e)))).
