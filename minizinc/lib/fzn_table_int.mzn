% The rows follow each other.
predicate queenside_table(array[int] of var int: x, array[int] of int: rows);

predicate fzn_table_int(array[int] of var int: x, array[int, int] of int: t) =
  if length(x) = 0 then card(index_set_1of2(t)) > 0 else queenside_table(array1d(x), array1d(t)) endif;
