predicate queenside_diffn(array[int] of var int: xs, array[int] of var int: ys, array[int] of var int: widths, array[int] of var int: heights);

predicate fzn_diffn(array[int] of var int: x, array[int] of var int: y, array[int] of var int: dx, array[int] of var int: dy) =
  queenside_diffn(array1d(x), array1d(y), array1d(dx), array1d(dy));
