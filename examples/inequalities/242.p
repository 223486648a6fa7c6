include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(c_f, hypothesis, leq(c,f)).
fof(c_h, hypothesis, leq(c,h)).
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(max(times(abs(a),min(min(max(d,c),h),a)),min(max(c,min(d,c)),min(c,c))), max(times(min(e,max(max(f,e),d)),abs(a)),min(max(f,min(e,h)),f)))).
