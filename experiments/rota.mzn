% Two weeks of three shifts, at the least cost to the staff. Shift 0 is a day off, and 3 is the night.
include "global_cardinality.mzn";

int: staff;
set of int: Staff = 1..staff;
set of int: Day = 1..14;

% From 0 to 19, by a hash of the person, the day and the shift.
function int: dislike(int: person, int: day, int: shift) =
    let { int: mixed = (7919 * person + 613 * day + 104729 * shift) mod 10007 } in mixed * mixed mod 10009 mod 20;

array[Staff, Day] of var 0..3: shift;

constraint :: "cover" forall(day in Day)(
    global_cardinality(shift[.., day], [1, 2, 3], [staff div 4, staff div 4, staff div 6]));
constraint :: "hours" forall(person in Staff)(sum(day in Day)(shift[person, day] > 0) <= 10);
constraint :: "rest" forall(person in Staff, first in 1..9)(exists(day in first..first + 5)(shift[person, day] = 0));
constraint :: "no early after a night" forall(person in Staff, day in 1..13)(
    shift[person, day] = 3 -> shift[person, day + 1] != 1);

solve minimize sum(person in Staff, day in Day, kind in 1..3)(dislike(person, day, kind) * (shift[person, day] = kind));
