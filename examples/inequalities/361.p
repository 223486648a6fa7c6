include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(b_g, hypothesis, leq(b,g)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(times(abs(f),times(abs(f),plus(a,min(max(max(times(min(d,max(d,b)),abs(f)),d),min(e,plus(d,f))),e)))), abs(max(h,times(times(plus(max(plus(g,f),max(g,times(abs(f),max(g,g)))),g),abs(f)),abs(f)))))).
