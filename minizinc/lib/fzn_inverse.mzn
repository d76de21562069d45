include "fzn_all_different_int.mzn";

% Either side is a permutation, which lets local search move by swaps.
predicate fzn_inverse(array[int] of var int: f, array[int] of var int: invf) =
  forall(i in index_set(f))(f[i] in index_set(invf)) /\ forall(j in index_set(invf))(invf[j] in index_set(f)) /\
  fzn_all_different_int(array1d(f)) /\ fzn_all_different_int(array1d(invf)) /\
  forall(i in index_set(f))(invf[f[i]] = i) /\ forall(j in index_set(invf))(f[invf[j]] = j);
