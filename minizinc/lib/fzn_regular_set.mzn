include "fzn_table_int.mzn";

% A chain of tables: a state, a symbol, and the next state.
predicate fzn_regular_set(array[int] of var int: x, int: Q, set of int: S, array[int, int] of int: d, int: q0, set of int: F) =
  let {
    int: n = length(x);
    array[1..n] of var int: symbol = array1d(x);
    array[0..n] of var 1..Q: state;
    array[int] of int: moves = [[q, s, d[q, s]][column] | q in 1..Q, s in S where d[q, s] > 0, column in 1..3];
  } in state[0] = q0 /\ state[n] in F /\ forall(i in 1..n)(symbol[i] in S /\ queenside_table([state[i - 1], symbol[i], state[i]], moves));
