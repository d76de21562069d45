% A set variable becomes a Boolean for each of its possible members.
include "nosets.mzn";

% Without this, a fixed set would get the half-reified decomposition that is meant for set variables.
predicate set_in_imp(var int: x, set of int: s, var bool: b) = set_in_reif(x, s, b);

% In MiniZinc 2.8 to 2.10, the definition in `nosets` leaves `b` free where `s` is empty.
predicate set_le_reif(set of int: s, var set of int: t, var bool: b) = set_lt_reif(t, s, not b);
