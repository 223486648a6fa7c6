include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(a_g, hypothesis, leq(a,g)).
fof(b_g, hypothesis, leq(b,g)).
fof(goal, conjecture, leq(plus(c,max(times(abs(c),min(max(times(b,abs(e)),a),a)),a)), plus(c,max(times(abs(c),max(times(g,abs(e)),f)),g)))).
