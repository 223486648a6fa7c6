include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(b_f, hypothesis, leq(b,f)).
fof(b_h, hypothesis, leq(b,h)).
fof(goal, conjecture, leq(max(plus(min(times(abs(a),plus(g,plus(b,g))),g),times(a,abs(d))),b), max(f,plus(times(abs(a),abs(plus(abs(plus(g,h)),g))),times(g,abs(d)))))).
