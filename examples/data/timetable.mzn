% Eight exams in as few slots as will do.
include "all_different.mzn";
include "bin_packing.mzn";

int: seats = 120;
array[1..8] of int: students = [70, 45, 60, 30, 55, 80, 25, 40];
array[int] of set of int: courses = [{1, 2, 3}, {3, 4, 5}, {5, 6, 7}, {1, 6, 8}];
array[1..8] of var 1..6: slot;

% The exams of one course are at different times, and the hall holds everyone.
constraint forall(course in courses)(all_different([slot[exam] | exam in course]));
constraint bin_packing(seats, slot, students);
% Exam 6 is fixed, and a free slot lies between exams 1 and 3.
constraint slot[6] = 2;
constraint abs(slot[1] - slot[3]) >= 2;

solve minimize max(slot);
