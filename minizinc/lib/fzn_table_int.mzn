% The rows follow each other.
predicate queenside_table(array[int] of var int: x, array[int] of int: rows);

predicate fzn_table_int(array[int] of var int: xs, array[int, int] of int: tuples) =
  if length(xs) = 0 then card(index_set_1of2(tuples)) > 0 else queenside_table(array1d(xs), array1d(tuples)) endif;
