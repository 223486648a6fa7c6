include('ordered_ring.ax').
fof(a_h, hypothesis, leq(a,h)).
fof(b_f, hypothesis, leq(b,f)).
fof(d_e, hypothesis, leq(d,e)).
fof(goal, conjecture, leq(min(b,minus(abs(times(max(a,min(plus(e,plus(times(abs(e),max(g,e)),g)),times(abs(d),times(abs(f),max(f,times(h,abs(c))))))),abs(h))))), min(f,minus(times(abs(h),min(times(times(max(times(a,abs(c)),b),abs(f)),abs(d)),plus(plus(times(abs(e),d),g),e))))))).
