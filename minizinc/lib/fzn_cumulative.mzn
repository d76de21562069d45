predicate queenside_cumulative(array[int] of var int: starts, array[int] of var int: durations, array[int] of var int: demands, var int: capacity);

predicate fzn_cumulative(array[int] of var int: s, array[int] of var int: d, array[int] of var int: r, var int: b) =
  queenside_cumulative(array1d(s), array1d(d), array1d(r), b);
