include "fzn_global_cardinality.mzn";

predicate fzn_global_cardinality_low_up(array[int] of var int: xs, array[int] of int: cover, array[int] of int: lower_bound, array[int] of int: upper_bound) =
  let { array[index_set(cover)] of var 0..length(xs): counts } in
  forall(i in index_set(cover))(counts[i] in lower_bound[i]..upper_bound[i]) /\
  queenside_cardinality(array1d(xs), array1d(cover), array1d(counts));
