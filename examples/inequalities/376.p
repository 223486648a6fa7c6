include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(goal, conjecture, leq(min(plus(d,a),e), abs(plus(d,max(h,f))))).
