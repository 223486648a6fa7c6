include('ordered_ring.ax').
fof(a_e, hypothesis, leq(a,e)).
fof(b_f, hypothesis, leq(b,f)).
fof(goal, conjecture, leq(min(times(abs(d),a),minus(max(f,f))), min(times(e,abs(d)),minus(b)))).
