include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(a_f, hypothesis, leq(a,f)).
fof(b_h, hypothesis, leq(b,h)).
fof(c_h, hypothesis, leq(c,h)).
fof(goal, conjecture, leq(times(max(times(times(minus(f),abs(e)),abs(c)),minus(minus(times(max(min(a,b),max(c,a)),abs(b))))),abs(f)), times(abs(max(d,max(minus(minus(times(max(min(e,h),max(max(f,h),c)),abs(b)))),times(abs(c),times(minus(a),abs(e)))))),abs(f)))).
