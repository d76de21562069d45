"""The global constraints, for `Model.add`."""

from collections.abc import Callable, Iterable, Mapping

from ._expressions import Constraint, Operand, views, whole


def all_different(expressions: Iterable[Operand]) -> Constraint:
    """No two are equal."""
    own = list(expressions)
    return Constraint(lambda model: model.all_different(views(model, own)))


def circuit(successors: Iterable[Operand]) -> Constraint:
    """Each node, from 0, has a successor, and they make one cycle through all nodes."""
    own = list(successors)
    return Constraint(lambda model: model.circuit(views(model, own)))


def table(expressions: Iterable[Operand], rows: Iterable[Iterable[int]]) -> Constraint:
    """Together they take one of the rows."""
    own, cells = list(expressions), [[whole(cell) for cell in row] for row in rows]
    return Constraint(lambda model: model.table(views(model, own), cells))


def cardinality(expressions: Iterable[Operand], counts: Mapping[int, Operand]) -> Constraint:
    """Each value in `counts` is taken that often. Other values are free."""
    own, values, times = list(expressions), [whole(value) for value in counts], list(counts.values())
    return Constraint(lambda model: model.cardinality(views(model, own), values, views(model, times)))


def bin_packing(bins: Iterable[Operand], weights: Iterable[int], loads: Iterable[Operand]) -> Constraint:
    """Each item has a bin, from 0, and a weight. Each bin's load is the weight of its items."""
    own, sizes, totals = list(bins), [whole(weight) for weight in weights], list(loads)
    if len(own) != len(sizes):
        raise ValueError(f"{len(own)} items have {len(sizes)} weights")
    return Constraint(lambda model: model.bin_packing(views(model, own), sizes, views(model, totals)))


def cumulative(
    starts: Iterable[Operand], durations: Iterable[Operand], demands: Iterable[Operand], capacity: Operand
) -> Constraint:
    """The tasks that run at any one time demand at most `capacity` together."""
    parts = [part for task in zip(starts, durations, demands, strict=True) for part in task]
    return Constraint(lambda model: model.cumulative(views(model, parts), *views(model, [capacity])))


def satisfies(predicate: Callable[..., object], expressions: Iterable[Operand]) -> Constraint:
    """`predicate` accepts their values, which it gets as arguments. Its exceptions reach the caller of the verb.

    It must always say the same of the same values. It is far slower than the other constraints.
    """
    if not callable(predicate):
        raise TypeError("satisfies takes a function, and then its variables")
    own = list(expressions)
    return Constraint(lambda model: model.satisfies(views(model, own), predicate))
