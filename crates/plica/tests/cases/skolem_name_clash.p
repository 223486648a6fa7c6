% Status : Satisfiable
% Guards against: a fresh Skolem name colliding with a symbol of the input
fof(some,axiom, ? [X] : marked(X)).
fof(user_names,axiom,
    ~ marked(sK0)
  & ~ marked(sK1)
  & ~ marked(sk0)
  & ~ marked(sk1)
  & ~ marked(sk_0)
  & ~ marked(sk_1)
  & ~ marked(esk1_0)
  & ~ marked(esk2_0)
  & ~ marked(skolem0)
  & ~ marked(skolem1)
  & ~ marked(skc1)
  & ~ marked(sD0)
  & ~ marked(sF0)).
