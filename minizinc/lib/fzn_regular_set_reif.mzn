% The automaton is made total: state 0 is never left, and a symbol outside `S` leads there.
% The standard definition cannot serve, since beside a solver's own `regular` it rules such symbols out.
predicate fzn_regular_set_reif(array[int] of var int: xs, int: Q, set of int: S, array[int, int] of int: d, int: q0, set of int: F, var bool: b) =
  let {
    int: n = length(xs);
    set of int: wide = min(S) - 1..max(S) + 1;
    array[1..n] of var wide: symbol = [max(min(wide), min(max(wide), x)) | x in xs];
    array[1..Q, S] of int: given = array2d(1..Q, S, d);
    array[0..Q, wide] of int: next = array2d(0..Q, wide, [if q > 0 /\ s in S then given[q, s] else 0 endif | q in 0..Q, s in wide]);
    array[0..n] of var 0..Q: state;
  } in state[0] = q0 /\ forall(i in 1..n)(state[i] = next[state[i - 1], symbol[i]]) /\ (b <-> state[n] in F);

predicate fzn_regular_reif(array[int] of var int: xs, int: Q, set of int: S, array[int, int] of int: d, int: q0, set of int: F, var bool: b) =
  fzn_regular_set_reif(xs, Q, S, d, q0, F, b);
