"""Expressions and conditions over a model's variables. The library gives them their meaning."""

from __future__ import annotations

import itertools
from collections.abc import Iterable
from typing import Any, NoReturn, SupportsIndex, TypeAlias

import numpy

from ._arguments import listed, whole
from ._nodes import Node

Operand: TypeAlias = "Expression | SupportsIndex | numpy.bool_"
Truth: TypeAlias = "Condition | numpy.bool_"

_SERIALS = itertools.count()


def operand(thing: Operand) -> Expression | int:
    if isinstance(thing, Expression):
        return thing
    if isinstance(thing, Constraint):
        thing._refuse()
    return whole(thing)


def operands(things: Iterable[Operand], *, in_order: bool = False) -> list[Expression | int]:
    return [operand(thing) for thing in listed(things, in_order=in_order)]


def refuse_plain(truth: object) -> NoReturn:
    raise TypeError(
        f"a plain {truth} stands for a condition: Python has compared something without variables, or a whole list as "
        "in xs != 0. Compare each variable, or if you mean a constant, write queenside.all_of([...]) around it"
    )


def _truth(thing: Truth) -> Expression | int:
    if isinstance(thing, bool):
        refuse_plain(thing)
    if not isinstance(thing, Condition | Constraint | numpy.bool_):
        raise TypeError(
            f"{type(thing).__name__} is not a condition; compare it, and bracket comparisons that & or | join"
        )
    return operand(thing)


def _junction(kind: str, conditions: Iterable[Truth | bool]) -> Condition:
    """Beside conditions, a plain truth value may be a slip. Alone it is how a constant is written."""
    own: list[Any] = listed(conditions)
    is_constant = all(isinstance(condition, bool | numpy.bool_) for condition in own)
    return Condition(kind, [*map(whole if is_constant else _truth, own)])


class Constraint(Node):
    """A global constraint, for `Model.add`."""

    __slots__ = ()

    def _refuse(self, *_: object) -> NoReturn:
        raise TypeError(
            f"{self._kind} is a global constraint, which always holds: give it to model.add by itself. "
            "It cannot be part of a condition or an expression, so write comparisons there"
        )

    __and__ = __or__ = __xor__ = __rand__ = __ror__ = __rxor__ = __invert__ = implies = _refuse
    __add__ = __radd__ = __mul__ = __rmul__ = __eq__ = __ne__ = _refuse
    __hash__ = Node.__hash__


class Expression(Node):
    """A variable, or what `+ - * // % **` and `abs` make of variables and integers. Comparing gives a `Condition`.

    `//` and `%` round down, as in Python, and `x ** y` is `int(x ** y)`. Where an expression divides by 0 it is
    undefined, and the nearest condition around it is false.
    """

    __slots__ = ("_serial",)
    # With this, a number from numpy leaves its operator to us.
    __array_priority__ = 100
    _serial: int

    def __hash__(self) -> int:
        # Unlike an address, it gives a set of variables the same order in every run.
        if not hasattr(self, "_serial"):
            self._serial = next(_SERIALS)
        return self._serial

    def __add__(self, other: Operand) -> Expression:
        return Expression("+", (self, operand(other)))

    __radd__ = __add__

    def __sub__(self, other: Operand) -> Expression:
        return Expression("-", (self, operand(other)))

    def __rsub__(self, other: Operand) -> Expression:
        return Expression("-", (operand(other), self))

    def __neg__(self) -> Expression:
        return self * -1

    def __mul__(self, other: Operand) -> Expression:
        return Expression("*", (operand(other), self))

    __rmul__ = __mul__

    def __mod__(self, other: Operand) -> Expression:
        return Expression("%", (self, operand(other)))

    def __rmod__(self, other: Operand) -> Expression:
        return Expression("%", (operand(other), self))

    def __floordiv__(self, other: Operand) -> Expression:
        return Expression("//", (self, operand(other)))

    def __rfloordiv__(self, other: Operand) -> Expression:
        return Expression("//", (operand(other), self))

    def __truediv__(self, other: object) -> NoReturn:
        raise TypeError("a model has only integers; multiply through, or write // to round down")

    __rtruediv__ = __truediv__

    def __pow__(self, other: Operand) -> Expression:
        return Expression("**", (self, operand(other)))

    def __rpow__(self, other: Operand) -> Expression:
        return Expression("**", (operand(other), self))

    def __abs__(self) -> Expression:
        return Expression("abs", (self,))

    def __eq__(self, other: Operand) -> Condition:  # type: ignore[override]
        return Condition("==", (self, operand(other)))

    def __ne__(self, other: Operand) -> Condition:  # type: ignore[override]
        return Condition("!=", (self, operand(other)))

    def __le__(self, other: Operand) -> Condition:
        return Condition("<=", (self, operand(other)))

    def __lt__(self, other: Operand) -> Condition:
        return Condition("<", (self, operand(other)))

    def __ge__(self, other: Operand) -> Condition:
        return Condition(">=", (self, operand(other)))

    def __gt__(self, other: Operand) -> Condition:
        return Condition(">", (self, operand(other)))

    def among(self, values: Iterable[SupportsIndex]) -> Condition:
        """That it is one of these values."""
        return Condition("among", (self,), [whole(value) for value in listed(values)])


class Condition(Expression):
    """Something true or false: give it to `Model.add`, join it by `& | ^ ~`, or count it as 1 or 0."""

    __slots__ = ()

    def __invert__(self) -> Condition:
        return Condition("~", (self,))

    def __and__(self, other: Truth) -> Condition:
        return Condition("all_of", (self, _truth(other)))

    def __or__(self, other: Truth) -> Condition:
        return Condition("any_of", (self, _truth(other)))

    def __xor__(self, other: Truth) -> Condition:
        return self != _truth(other)

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__

    def implies(self, other: Truth) -> Condition:
        """That `other` holds wherever this does."""
        return ~self | other


def any_of(conditions: Iterable[Truth | bool]) -> Condition:
    """That at least one of the conditions holds."""
    return _junction("any_of", conditions)


def all_of(conditions: Iterable[Truth | bool]) -> Condition:
    """That all of the conditions hold."""
    return _junction("all_of", conditions)
