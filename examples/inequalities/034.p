include('ordered_ring.ax').
fof(b_f, hypothesis, leq(b,f)).
fof(b_g, hypothesis, leq(b,g)).
fof(c_f, hypothesis, leq(c,f)).
fof(goal, conjecture, leq(minus(minus(max(times(min(min(e,min(c,times(b,abs(h)))),c),abs(a)),min(minus(g),e)))), minus(minus(max(times(max(min(times(abs(h),f),max(f,d)),e),abs(a)),abs(minus(b))))))).
