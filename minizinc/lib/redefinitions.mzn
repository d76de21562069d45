% A set variable becomes a Boolean for each of its possible members.
include "nosets.mzn";

% Without this, a fixed set would get the half-reified decomposition that is meant for set variables.
predicate set_in_imp(var int: x, set of int: s, var bool: b) = set_in_reif(x, s, b);
