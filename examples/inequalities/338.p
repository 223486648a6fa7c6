include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(a_g, hypothesis, leq(a,g)).
fof(a_h, hypothesis, leq(a,h)).
fof(b_f, hypothesis, leq(b,f)).
fof(c_f, hypothesis, leq(c,f)).
fof(goal, conjecture, leq(plus(plus(a,b),plus(plus(plus(times(min(a,c),abs(h)),h),max(b,plus(max(a,a),f))),g)), plus(plus(abs(plus(plus(times(abs(h),min(g,f)),h),max(f,plus(f,max(max(e,h),g))))),g),plus(e,f)))).
