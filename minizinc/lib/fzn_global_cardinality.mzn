% The standard library states the closed forms through the open ones.
predicate queenside_cardinality(array[int] of var int: x, array[int] of int: values, array[int] of var int: counts);

predicate fzn_global_cardinality(array[int] of var int: xs, array[int] of int: cover, array[int] of var int: count) =
  queenside_cardinality(array1d(xs), array1d(cover), array1d(count)) /\
  % The standard definition has this too, and it is implied unless a value is repeated.
  if card({value | value in cover}) < length(cover) then sum(count) <= length(xs) else true endif;
