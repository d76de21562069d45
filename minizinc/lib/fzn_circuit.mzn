% The nodes are numbered from `first`.
predicate queenside_circuit(array[int] of var int: successors, int: first);

predicate fzn_circuit(array[int] of var int: xs) =
  forall(i in index_set(xs))(xs[i] in index_set(xs) diff {i}) /\
  if length(xs) = 0 then true else queenside_circuit(array1d(xs), min(index_set(xs))) endif;
