"""Functions of several expressions."""

from collections.abc import Iterable

from ._expressions import Expression, Operand, operand, operands


def _extremum(kind: str, expressions: Iterable[Operand]) -> Expression:
    if not (own := operands(expressions)):
        raise ValueError(f"there is no {kind} of nothing")
    return Expression(kind, own)


def maximum(operands: Iterable[Operand]) -> Expression:
    """The greatest of some expressions."""
    return _extremum("maximum", operands)


def minimum(operands: Iterable[Operand]) -> Expression:
    """The least of some expressions."""
    return _extremum("minimum", operands)


def element(array: Iterable[Operand], index: Operand) -> Expression:
    """The entry of `array` at `index`, from 0. Past either end it is undefined, and the nearest condition is false."""
    return Expression("element", [*operands(array, in_order=True), operand(index)])
