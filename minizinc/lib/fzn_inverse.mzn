% Each array is followed by the least of its values.
predicate queenside_inverse(array[int] of var int: there, int: first, array[int] of var int: back, int: other);

predicate fzn_inverse(array[int] of var int: f, array[int] of var int: invf) =
  if length(f) = 0 \/ length(f) != length(invf) then length(f) = length(invf) else
    forall(x in f)(x in index_set(invf)) /\ forall(x in invf)(x in index_set(f)) /\
    queenside_inverse(array1d(f), min(index_set(invf)), array1d(invf), min(index_set(f)))
  endif;
