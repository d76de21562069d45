% The symbols count from `first` and the states from 1. Each state has a row of moves, in which 0 rejects.
predicate queenside_regular(array[int] of var int: word, int: first, array[int] of int: accepts, int: start, array[int] of int: moves);

predicate fzn_regular_set(array[int] of var int: xs, int: Q, set of int: S, array[int, int] of int: d, int: q0, set of int: F) =
  forall(x in xs)(x in S) /\ queenside_regular(array1d(xs), min(S), [bool2int(q in F) | q in 1..Q], q0, array1d(d));

% The standard file of this name defines this overload too, and other standard files refer to it.
predicate fzn_regular(array[int] of var int: xs, int: Q, set of int: S, array[int, int] of int: d, int: q0, set of int: F) =
  fzn_regular_set(xs, Q, S, d, q0, F);
