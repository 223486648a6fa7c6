include('ordered_ring.ax').
fof(a_f, hypothesis, leq(a,f)).
fof(a_h, hypothesis, leq(a,h)).
fof(c_e, hypothesis, leq(c,e)).
fof(d_f, hypothesis, leq(d,f)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(max(max(plus(min(a,c),g),plus(plus(d,b),e)),plus(max(d,a),a)), max(plus(max(max(h,abs(max(g,f))),d),h),max(plus(e,abs(plus(b,f))),plus(g,min(h,e)))))).
