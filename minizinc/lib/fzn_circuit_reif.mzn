% The walk from the first node comes back after one step for each node, and no sooner.
predicate fzn_circuit_reif(array[int] of var int: xs, var bool: b) =
  if length(xs) = 0 then b else
    let {
      int: n = length(xs);
      set of int: nodes = index_set(xs);
      array[nodes] of var nodes: next = array1d(nodes, [max(min(nodes), min(max(nodes), x)) | x in xs]);
      array[0..n] of var nodes: walk;
    } in
    walk[0] = min(nodes) /\ forall(step in 1..n)(walk[step] = next[walk[step - 1]]) /\
    (b <-> forall(i in nodes)(xs[i] in nodes diff {i}) /\ forall(step in 1..n - 1)(walk[step] != walk[0]) /\ walk[n] = walk[0])
  endif;
