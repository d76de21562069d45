% The standard library states the closed forms through the open ones.
predicate queenside_cardinality(array[int] of var int: x, array[int] of int: values, array[int] of var int: counts);

predicate fzn_global_cardinality(array[int] of var int: x, array[int] of int: cover, array[int] of var int: counts) =
  queenside_cardinality(x, cover, counts) /\
  % The standard definition has this too, and it is implied unless a value is repeated.
  if card(array2set(cover)) < length(cover) then sum(counts) <= length(x) else true endif;
