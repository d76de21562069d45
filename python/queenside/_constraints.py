"""The global constraints. Each is a condition, for `Model.add` and `Model.prefer` or for a larger one."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, TypeAlias

from ._arguments import listed, whole
from ._arrays import column
from ._expressions import Constraint, Operand, operand
from ._nodes import Block

Operands: TypeAlias = Iterable[Operand]
Move: TypeAlias = tuple[Hashable, int, Hashable]


def _numbers(numbers: Iterable[int]) -> list[int]:
    return [whole(number) for number in listed(numbers, in_order=True)]


def _row(expressions: Operands) -> Block:
    return column(expressions, in_order=True)._flat()


def _columns(noun: str, first: Operands, **others: Any) -> list[Block]:
    """Lists that are as long as the first. One operand stands for a list of itself, and `None` for no list."""
    columns = [column(first, in_order=True)]
    for name, given in others.items():
        if given is not None:
            columns.append(column(given if isinstance(given, Iterable) else [given] * columns[0].size, in_order=True))
            if columns[-1].size != columns[0].size:
                raise ValueError(f"{columns[0].size} {noun} have {columns[-1].size} {name.replace('_', ' ')}")
    return [own._flat() for own in columns]


def all_different(expressions: Operands) -> Constraint:
    """No two are equal."""
    return Constraint("all_different", [column(expressions)._flat()])


def circuit(successors: Operands) -> Constraint:
    """Each node, from 0, has a successor, and they make one cycle through all nodes."""
    return Constraint("circuit", [_row(successors)])


def table(expressions: Operands, rows: Iterable[Iterable[int]]) -> Constraint:
    """Together they take one of the rows."""
    return Constraint("table", [_row(expressions)], [_numbers(row) for row in listed(rows)])


def cardinality(expressions: Operands, counts: Mapping[int, Operand]) -> Constraint:
    """Each value in `counts` is taken that often. Other values are free."""
    if not hasattr(counts, "items"):
        raise TypeError(f"the counts map each value to how often it is taken, and are no {type(counts).__name__}")
    values, times = [whole(value) for value, _ in counts.items()], [count for _, count in counts.items()]
    return Constraint("cardinality", [column(expressions)._flat(), _row(times)], values)


def bin_packing(bins: Operands, weights: Iterable[int], loads: Operands) -> Constraint:
    """Each item has a bin, from 0, and a weight. Each bin's load is the weight of its items."""
    own, sizes = column(bins, in_order=True), _numbers(weights)
    if own.size != len(sizes):
        raise ValueError(f"{own.size} items have {len(sizes)} weights")
    return Constraint("bin_packing", [own._flat(), _row(loads)], sizes)


def cumulative(
    starts: Operands,
    durations: Operands | Operand,
    demands: Operands | Operand,
    capacity: Operand,
    *,
    present: Operands | None = None,
) -> Constraint:
    """The tasks that run at any one time demand at most `capacity` together. No duration or demand is negative.

    With `present`, a task counts only where its condition there holds.
    """
    tasks = _columns("starts", starts, durations=durations, demands=demands, conditions_of_presence=present)
    return Constraint("cumulative", [*tasks, operand(capacity)])


def no_overlap(starts: Operands, durations: Operands | Operand, *, present: Operands | None = None) -> Constraint:
    """Of any two tasks, one ends before the other starts, or just as it does. No duration is negative.

    With `present`, a task counts only where its condition there holds.
    """
    return Constraint("no_overlap", _columns("starts", starts, durations=durations, conditions_of_presence=present))


def diffn(x: Operands, y: Operands, widths: Operands | Operand, heights: Operands | Operand) -> Constraint:
    """Of any two rectangles, one ends along some axis before the other begins, or just as it does."""
    return Constraint("diffn", _columns("rectangles", x, values_of_y=y, widths=widths, heights=heights))


def inverse(there: Operands, back: Operands) -> Constraint:
    """`there[i]` is `j` exactly when `back[j]` is `i`, both from 0."""
    return Constraint("inverse", _columns("values", there, inverses=back))


def regular(
    word: Operands,
    moves: Mapping[tuple[Hashable, int], Hashable] | Iterable[Move],
    start: Hashable,
    accepting: Iterable[Hashable],
) -> Constraint:
    """An automaton accepts the word. `moves` maps a state and a symbol to the next state, or lists the three.

    A state is anything hashable, and a symbol an integer. A move that is not there rejects the word.
    """
    given: Any = [(*key, state) for key, state in moves.items()] if isinstance(moves, Mapping) else listed(moves)
    if strays := [move for move in given if len(move) != 3]:
        raise ValueError(f"a move is a state, a symbol and the next state, and not {strays[0]!r}")
    states = {start: 0}
    own = [(states.setdefault(a, len(states)), whole(it), states.setdefault(b, len(states))) for a, it, b in given]
    return Constraint("regular", [_row(word)], (own, 0, sorted(states[it] for it in listed(accepting) if it in states)))


def satisfies(predicate: Callable[..., object], expressions: Operands) -> Constraint:
    """`predicate` accepts their values, which it gets as arguments. Its exceptions reach the caller of the verb.

    It must always say the same of the same values. It is far slower than the other constraints.
    """
    if not callable(predicate):
        raise TypeError("satisfies takes a function, and then its variables")
    return Constraint("satisfies", [_row(expressions)], predicate)
