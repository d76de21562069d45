predicate queenside_cumulative(array[int] of var int: starts, array[int] of var int: durations, array[int] of var int: demands, var int: capacity);

% Without tasks, even a negative capacity will do.
predicate fzn_cumulative(array[int] of var int: start, array[int] of var int: duration, array[int] of var int: resource, var int: capacity) =
  if length(start) = 0 then true else queenside_cumulative(array1d(start), array1d(duration), array1d(resource), capacity) endif;
