% Status : Theorem
% Guards against: answer extraction failing when the asked variable does not occur
fof(a1,axiom, docked(ferry)).
fof(ask,conjecture, ? [Who] : docked(ferry)).
