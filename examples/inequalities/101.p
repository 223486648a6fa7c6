include('ordered_ring.ax').
fof(a_g, hypothesis, leq(a,g)).
fof(b_e, hypothesis, leq(b,e)).
fof(c_h, hypothesis, leq(c,h)).
fof(d_f, hypothesis, leq(d,f)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(min(min(times(abs(h),max(min(c,d),max(min(a,d),b))),e),minus(g)), min(times(abs(h),max(max(max(e,h),h),min(f,h))),minus(a)))).
