"""Functions of several expressions."""

from collections.abc import Iterable

from ._expressions import Expression, Operand, function


def maximum(operands: Iterable[Operand]) -> Expression:
    """The greatest of some expressions."""
    return function(operands, lambda model, own: model.extremum(own, True), lambda *values: max(values))


def minimum(operands: Iterable[Operand]) -> Expression:
    """The least of some expressions."""
    return function(operands, lambda model, own: model.extremum(own, False), lambda *values: min(values))


def _entry(*values: int) -> int:
    *array, index = values
    if not 0 <= index < len(array):
        raise IndexError(f"an array of {len(array)} has no entry {index}")
    return array[index]


def element(array: Iterable[Operand], index: Operand) -> Expression:
    """The entry of `array` at `index`, from 0. Using it rules out an index past either end."""
    return function([*array, index], lambda model, own: model.element(own[:-1], own[-1]), _entry)
