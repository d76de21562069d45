include "fzn_table_int.mzn";

% A chain of tables: a state, a symbol, and the next state. The states count from 1, even where the rows of `d` do not.
predicate fzn_regular_set(array[int] of var int: xs, int: Q, set of int: S, array[int, int] of int: d, int: q0, set of int: F) =
  let {
    int: n = length(xs);
    array[1..n] of var int: symbol = array1d(xs);
    array[1..Q, S] of int: next = array2d(1..Q, S, d);
    array[0..n] of var 1..Q: state;
    array[int] of int: moves = [[q, s, next[q, s]][column] | q in 1..Q, s in S where next[q, s] > 0, column in 1..3];
  } in state[0] = q0 /\ state[n] in F /\ forall(i in 1..n)(symbol[i] in S /\ queenside_table([state[i - 1], symbol[i], state[i]], moves));

% The standard file of this name defines this overload too, and other standard files refer to it.
predicate fzn_regular(array[int] of var int: xs, int: Q, set of int: S, array[int, int] of int: d, int: q0, set of int: F) =
  fzn_regular_set(xs, Q, S, d, q0, F);
