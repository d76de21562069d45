include "fzn_cumulative.mzn";
include "fzn_disjunctive_strict.mzn";

% A task of no duration may lie anywhere, as under a capacity of 1. Those that must last get the stronger reasoning too.
predicate fzn_disjunctive(array[int] of var int: start, array[int] of var int: duration) =
  let { array[int] of int: lasting = [i | i in index_set(start) where if has_bounds(duration[i]) then lb(duration[i]) > 0 else false endif] } in
  fzn_cumulative(start, duration, [1 | task in start], 1) /\
  fzn_disjunctive_strict([start[i] | i in lasting], [duration[i] | i in lasting]);
