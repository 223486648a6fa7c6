include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(c_f, hypothesis, leq(c,f)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(min(d,plus(max(a,times(abs(e),c)),g)), min(plus(g,max(g,abs(times(abs(e),f)))),h))).
