include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(a_h, hypothesis, leq(a,h)).
fof(c_f, hypothesis, leq(c,f)).
fof(goal, conjecture, leq(min(min(a,a),min(c,h)), min(f,min(h,e)))).
