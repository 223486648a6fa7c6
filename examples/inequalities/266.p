include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(b_h, hypothesis, leq(b,h)).
fof(c_e, hypothesis, leq(c,e)).
fof(c_f, hypothesis, leq(c,f)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(plus(max(min(a,c),min(d,a)),plus(max(d,min(max(c,b),a)),d)), plus(max(min(f,f),f),plus(h,max(max(h,abs(e)),h))))).
