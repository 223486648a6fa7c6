include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(a_h, hypothesis, leq(a,h)).
fof(b_h, hypothesis, leq(b,h)).
fof(goal, conjecture, leq(min(plus(max(b,a),minus(e)),minus(h)), max(min(abs(minus(a)),plus(minus(a),max(max(e,b),h))),f))).
