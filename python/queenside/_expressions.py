"""Expressions and conditions over a model's variables. The library gives them their meaning."""

from __future__ import annotations

import itertools
from typing import Any, NoReturn, SupportsIndex, TypeAlias

import numpy

from ._arguments import whole
from ._nodes import Node
from ._operators import Logic, Operators

Operand: TypeAlias = "Expression | SupportsIndex | numpy.bool_"
Truth: TypeAlias = "Condition | numpy.bool_"

_SERIALS = itertools.count()


def operand(thing: Operand) -> Expression | int:
    return thing if isinstance(thing, Expression) else whole(thing)


def refuse_plain(truth: object) -> NoReturn:
    raise TypeError(
        f"a plain {truth} stands for a condition: Python has compared something without variables, or a whole list as "
        "in [x, y] != 0. Compare each variable, or if you mean a constant, write queenside.all_of([...]) around it"
    )


def refuse_number(name: str) -> NoReturn:
    raise TypeError(f"{name} is not a condition; compare it, and bracket comparisons that & or | join")


def truth(thing: Truth) -> Expression | int:
    if isinstance(thing, bool):
        refuse_plain(thing)
    if not isinstance(thing, Condition | numpy.bool_):
        refuse_number(type(thing).__name__)
    return operand(thing)


def _spread(operands: tuple[Any, ...]) -> Any:
    """Beside an array, a lone expression acts as an array of no dimensions."""
    if any(getattr(own, "ndim", 0) for own in operands):
        from ._arrays import array  # They are built on expressions.

        return array(next(own for own in operands if isinstance(own, Expression)))
    return None


class Expression(Operators["Expression", "Condition"], Node):
    """A variable, or what `+ - * // % **` and `abs` make of variables and integers. Comparing gives a `Condition`.

    `//` and `%` round down, as in Python, and `x ** y` is `int(x ** y)`. Where an expression divides by 0 it is
    undefined, and the nearest condition around it is false.
    """

    __slots__ = ("_serial",)
    _serial: int

    def __hash__(self) -> int:
        # Unlike an address, it gives a set of variables the same order in every run.
        if not hasattr(self, "_serial"):
            self._serial = next(_SERIALS)
        return self._serial

    def _number(self, kind: str, *operands: Any) -> Any:
        try:
            return Expression(kind, [it if isinstance(it, Expression) else whole(it) for it in operands])
        except TypeError:
            if (spread := _spread(operands)) is None:
                raise
        return spread._number(kind, *operands)

    def _condition(self, kind: str, *operands: Any, data: object = None) -> Any:
        try:
            return Condition(kind, [it if isinstance(it, Expression) else whole(it) for it in operands], data)
        except TypeError:
            if (spread := _spread(operands)) is None:
                raise
        return spread._condition(kind, *operands)


class Condition(Expression, Logic["Condition"]):
    """Something true or false: give it to `Model.add`, join it by `& | ^ ~`, or count it as 1 or 0."""

    __slots__ = ()

    def _junction(self, kind: str, *operands: Any) -> Any:
        spread = _spread(operands)
        return Condition(kind, [*map(truth, operands)]) if spread is None else spread._junction(kind, *operands)


class Constraint(Condition):
    """A global constraint. It is a condition like any other, and fastest where `Model.add` gets it by itself."""

    __slots__ = ()
