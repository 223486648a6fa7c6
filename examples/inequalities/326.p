include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(d_g, hypothesis, leq(d,g)).
fof(goal, conjecture, leq(minus(abs(max(a,times(max(h,times(min(g,h),abs(f))),abs(e))))), minus(times(abs(e),max(a,times(min(min(a,d),g),abs(f))))))).
