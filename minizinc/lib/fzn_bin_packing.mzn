include "fzn_bin_packing_load.mzn";

predicate fzn_bin_packing(int: capacity, array[int] of var int: bin, array[int] of int: weight) =
  if length(bin) = 0 then true else
    let { array[lb_array(bin)..ub_array(bin)] of var 0..capacity: load } in fzn_bin_packing_load(load, bin, weight)
  endif;
