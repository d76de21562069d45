"""The global constraints, for `Model.add`."""

from collections.abc import Callable, Iterable, Mapping

from ._arguments import listed, whole
from ._expressions import Constraint, Operand, operand, operands


def _numbers(numbers: Iterable[int]) -> list[int]:
    return [whole(number) for number in listed(numbers, in_order=True)]


def all_different(expressions: Iterable[Operand]) -> Constraint:
    """No two are equal."""
    return Constraint("all_different", operands(expressions), ())


def circuit(successors: Iterable[Operand]) -> Constraint:
    """Each node, from 0, has a successor, and they make one cycle through all nodes."""
    return Constraint("circuit", operands(successors, in_order=True), ())


def table(expressions: Iterable[Operand], rows: Iterable[Iterable[int]]) -> Constraint:
    """Together they take one of the rows."""
    return Constraint("table", operands(expressions, in_order=True), [_numbers(row) for row in listed(rows)])


def cardinality(expressions: Iterable[Operand], counts: Mapping[int, Operand]) -> Constraint:
    """Each value in `counts` is taken that often. Other values are free."""
    if not hasattr(counts, "items"):
        raise TypeError(f"the counts map each value to how often it is taken, and are no {type(counts).__name__}")
    pairs = [(whole(value), operand(count)) for value, count in counts.items()]
    return Constraint("cardinality", [count for _, count in pairs] + operands(expressions), [own for own, _ in pairs])


def bin_packing(bins: Iterable[Operand], weights: Iterable[int], loads: Iterable[Operand]) -> Constraint:
    """Each item has a bin, from 0, and a weight. Each bin's load is the weight of its items."""
    own, sizes = operands(bins, in_order=True), _numbers(weights)
    if len(own) != len(sizes):
        raise ValueError(f"{len(own)} items have {len(sizes)} weights")
    return Constraint("bin_packing", own + operands(loads, in_order=True), sizes)


def cumulative(
    starts: Iterable[Operand], durations: Iterable[Operand], demands: Iterable[Operand], capacity: Operand
) -> Constraint:
    """The tasks that run at any one time demand at most `capacity` together. No duration or demand is negative."""
    columns = [operands(column, in_order=True) for column in (starts, durations, demands)]
    if len({len(column) for column in columns}) > 1:
        raise ValueError("{} starts have {} durations and {} demands".format(*map(len, columns)))
    tasks = zip(*columns, strict=True)
    return Constraint("cumulative", [*(part for task in tasks for part in task), operand(capacity)], ())


def no_overlap(starts: Iterable[Operand], durations: Iterable[Operand]) -> Constraint:
    """Of any two tasks, one ends before the other starts, or just as it does. No duration is negative."""
    own, lengths = operands(starts, in_order=True), operands(durations, in_order=True)
    if len(own) != len(lengths):
        raise ValueError(f"{len(own)} starts have {len(lengths)} durations")
    return Constraint("no_overlap", [part for task in zip(own, lengths, strict=True) for part in task], ())


def satisfies(predicate: Callable[..., object], expressions: Iterable[Operand]) -> Constraint:
    """`predicate` accepts their values, which it gets as arguments. Its exceptions reach the caller of the verb.

    It must always say the same of the same values. It is far slower than the other constraints.
    """
    if not callable(predicate):
        raise TypeError("satisfies takes a function, and then its variables")
    return Constraint("satisfies", operands(expressions, in_order=True), predicate)
