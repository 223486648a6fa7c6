include('ordered_ring.ax').
fof(b_e, hypothesis, leq(b,e)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(min(f,times(abs(e),plus(d,max(b,d)))), max(e,times(abs(e),abs(plus(h,abs(max(e,h)))))))).
