include('ordered_ring.ax').
fof(b_h, hypothesis, leq(b,h)).
fof(c_e, hypothesis, leq(c,e)).
fof(goal, conjecture, leq(times(max(b,c),abs(d)), abs(times(abs(d),max(c,max(e,h)))))).
