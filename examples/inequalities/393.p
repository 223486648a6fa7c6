include('ordered_ring.ax').
fof(c_h, hypothesis, leq(c,h)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(min(h,minus(max(max(max(max(h,times(abs(b),f)),f),a),h))), abs(abs(minus(min(c,min(g,max(times(d,abs(b)),c)))))))).
