% The bins are numbered from `first`.
predicate queenside_bin_packing(array[int] of var int: loads, array[int] of int: weights, array[int] of var int: bins, int: first);

predicate fzn_bin_packing_load(array[int] of var int: load, array[int] of var int: bin, array[int] of int: weight) =
  forall(b in bin)(b in index_set(load)) /\
  if length(load) = 0 then true else queenside_bin_packing(array1d(load), array1d(weight), array1d(bin), min(index_set(load))) endif;
