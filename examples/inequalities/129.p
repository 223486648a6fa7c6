include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(a_f, hypothesis, leq(a,f)).
fof(b_f, hypothesis, leq(b,f)).
fof(goal, conjecture, leq(min(min(max(a,plus(min(min(a,c),a),plus(a,b))),g),a), max(max(g,plus(plus(e,f),e)),f))).
