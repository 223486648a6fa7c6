include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(b_e, hypothesis, leq(b,e)).
fof(b_g, hypothesis, leq(b,g)).
fof(c_e, hypothesis, leq(c,e)).
fof(c_h, hypothesis, leq(c,h)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(plus(minus(plus(plus(a,max(abs(min(h,max(e,e))),e)),max(e,h))),max(plus(d,b),c)), plus(minus(plus(max(c,c),plus(a,max(a,min(c,max(c,b)))))),max(e,plus(abs(g),h))))).
