include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(a_f, hypothesis, leq(a,f)).
fof(b_g, hypothesis, leq(b,g)).
fof(d_f, hypothesis, leq(d,f)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(plus(d,min(max(min(min(e,d),h),b),plus(f,min(a,min(max(min(b,d),a),plus(a,b)))))), plus(d,abs(abs(min(max(g,max(g,e)),plus(f,min(max(e,min(g,f)),plus(f,g))))))))).
