% The nodes are numbered from `first`.
predicate queenside_circuit(array[int] of var int: successors, int: first);

predicate fzn_circuit(array[int] of var int: x) =
  forall(i in index_set(x))(x[i] in index_set(x) diff {i}) /\
  if length(x) = 0 then true else queenside_circuit(array1d(x), min(index_set(x))) endif;
