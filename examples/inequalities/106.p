include('ordered_ring.ax').
fof(c_f, hypothesis, leq(c,f)).
fof(c_h, hypothesis, leq(c,h)).
fof(d_h, hypothesis, leq(d,h)).
fof(goal, conjecture, leq(times(abs(d),max(d,times(abs(g),min(c,min(c,min(c,d)))))), times(max(h,max(times(abs(g),max(d,abs(abs(abs(abs(min(h,min(h,f)))))))),e)),abs(d)))).
