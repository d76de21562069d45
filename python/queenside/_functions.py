"""Functions of several expressions."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy

from ._arguments import listed, whole
from ._arrays import Array, column, conditions
from ._expressions import Condition, Expression, Operand, Truth, operand, truth


def _extremum(kind: str, expressions: Iterable[Operand]) -> Expression:
    if not (own := column(expressions)).size:
        raise ValueError(f"there is no {kind} of nothing")
    return Expression(kind, (own._flat(),))


def maximum(operands: Iterable[Operand]) -> Expression:
    """The greatest of some expressions."""
    return _extremum("maximum", operands)


def minimum(operands: Iterable[Operand]) -> Expression:
    """The least of some expressions."""
    return _extremum("minimum", operands)


def element(array: Iterable[Operand], index: Operand | Array) -> Any:
    """The entry of `array` at `index`, from 0. Past either end it is undefined, and the nearest condition is false.

    An array of indices gives an array of entries.
    """
    entries = column(array, in_order=True)
    return entries[index] if isinstance(index, Array) else Expression("element", (entries._flat(), operand(index)))


def _junction(kind: str, given: Iterable[Truth | bool]) -> Condition:
    """Beside conditions, a plain truth value may be a slip. Alone it is how a constant is written."""
    own: list[Any] = [given] if isinstance(given, Array) else listed(given)
    if all(isinstance(condition, bool | numpy.bool_) for condition in own):
        return Condition(kind, [*map(whole, own)])
    return Condition(kind, [conditions(part)._flat() if isinstance(part, Array) else truth(part) for part in own])


def any_of(conditions: Iterable[Truth | bool]) -> Condition:
    """That at least one of the conditions holds."""
    return _junction("any_of", conditions)


def all_of(conditions: Iterable[Truth | bool]) -> Condition:
    """That all of the conditions hold."""
    return _junction("all_of", conditions)
