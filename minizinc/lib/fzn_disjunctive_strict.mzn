% Even a task of no duration may not lie inside another.
predicate queenside_disjunctive(array[int] of var int: starts, array[int] of var int: durations);

predicate fzn_disjunctive_strict(array[int] of var int: start, array[int] of var int: duration) =
  queenside_disjunctive(array1d(start), array1d(duration));
