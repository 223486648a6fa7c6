include('ordered_ring.ax').
fof(b_h, hypothesis, leq(b,h)).
fof(c_e, hypothesis, leq(c,e)).
fof(c_h, hypothesis, leq(c,h)).
fof(goal, conjecture, leq(times(min(f,min(plus(minus(min(h,times(h,abs(e)))),c),times(plus(plus(b,f),g),abs(b)))),abs(c)), times(abs(c),min(plus(minus(min(c,times(b,abs(e)))),e),times(plus(plus(h,f),g),abs(b)))))).
