include('ordered_ring.ax').
fof(b_h, hypothesis, leq(b,h)).
fof(d_f, hypothesis, leq(d,f)).
fof(goal, conjecture, leq(times(min(min(b,c),times(abs(b),d)),abs(h)), times(abs(h),min(h,times(f,abs(b)))))).
