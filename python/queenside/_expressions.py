"""Expressions and conditions over a model's variables."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable
from typing import NoReturn, SupportsIndex, TypeAlias

from . import _core

View: TypeAlias = tuple[int, int]
Operand: TypeAlias = "Expression | SupportsIndex"
_LARGEST = 2**62


def _no_truth(thing: str) -> NoReturn:
    raise TypeError(
        f"{thing} has no truth value until the model is solved. Give it to model.add; write &, | and ~ for and, or "
        "and not; write (a < b) & (b < c) for a < b < c; and use queenside's minimum, maximum, any_of and all_of"
    )


def whole(number: SupportsIndex) -> int:
    """A number that a model can hold."""
    if abs(exact := operator.index(number)) > _LARGEST:
        raise ValueError("a number is past the limit of a model, which is ±10^15")
    return exact


def expression(operand: Operand) -> Expression:
    return operand if isinstance(operand, Expression) else Expression(None, (), whole(operand))


def _model_of(*expressions: Expression) -> _core.Model | None:
    models = {own._model for own in expressions} - {None}
    if len(models) > 1:
        raise ValueError("a variable belongs to another model")
    return next(iter(models), None)


def views(model: _core.Model, operands: Iterable[Operand]) -> list[View]:
    return [expression(operand)._view(model) for operand in operands]


def _function(operands: Iterable[Operand], post: Callable[[_core.Model, list[View]], int]) -> Expression:
    """The new variable that `post` defines by some operands."""
    own = [expression(operand) for operand in operands]
    if (model := _model_of(*own)) is None:
        raise ValueError("a function of a model needs at least one variable")
    return Expression(model, ((1, post(model, views(model, own))),))


def _apply(operation: str, x: Operand, y: Operand) -> Expression:
    return _function((x, y), lambda model, own: model.apply(operation, *own))


class Constraint:
    """Something for `Model.add`."""

    def __init__(self, post: Callable[[_core.Model], None]) -> None:
        self._post = post

    def __bool__(self) -> NoReturn:
        _no_truth("a constraint")


class Expression:
    """A variable, or what `+ - * // % **` and `abs` make of variables and integers. Comparing gives a `Condition`.

    `//` and `%` round down, as in Python. Writing one rules out a divisor of 0.
    """

    __slots__ = ("_constant", "_model", "_parts")
    # With this, a number from numpy leaves its operator to us.
    __array_priority__ = 100

    def __init__(
        self, model: _core.Model | None, parts: tuple[tuple[int, Expression | int], ...], constant: int = 0
    ) -> None:
        # A part is a factor with a variable's number or a whole expression, so that a long sum copies nothing.
        self._model, self._parts, self._constant = model, parts, constant

    def _inner(self) -> tuple[tuple[int, Expression | int], ...]:
        return self._parts

    def _terms(self, model: _core.Model | None) -> tuple[list[tuple[int, int]], int]:
        """Each variable's number with its factor, and the constant."""
        if self._model not in (model, None):
            raise ValueError("a variable belongs to another model")
        factors: dict[int, int] = {}
        constant, waiting = 0, [(1, self)]
        while waiting:
            scale, own = waiting.pop()
            constant += scale * own._constant
            for factor, part in own._inner():
                if isinstance(part, int):
                    factors[part] = whole(factors.get(part, 0) + scale * factor)
                else:
                    waiting.append((scale * factor, part))
        return list(factors.items()), whole(constant)

    def _view(self, model: _core.Model) -> View:
        terms, constant = self._terms(model)
        return terms[0][0] if len(terms) == 1 and terms[0][1] == 1 else model.sum(terms) if terms else 0, constant

    def __repr__(self) -> str:
        terms, constant = self._terms(self._model)
        words = [f"x{number}" if factor == 1 else f"{factor} * x{number}" for number, factor in sorted(terms)]
        return " + ".join(words + [str(constant)] * bool(constant or not words))

    def __bool__(self) -> NoReturn:
        _no_truth("a constraint" if isinstance(self, Condition) else "an expression")

    def __hash__(self) -> int:
        return id(self)

    def _plus(self, own: int, factor: int, other: Operand) -> Expression:
        if isinstance(other, Expression):
            return Expression(_model_of(self, other), ((own, self), (factor, other)))
        return Expression(self._model, ((own, self),), factor * whole(other))

    def __add__(self, other: Operand) -> Expression:
        return self._plus(1, 1, other)

    __radd__ = __add__

    def __sub__(self, other: Operand) -> Expression:
        return self._plus(1, -1, other)

    def __rsub__(self, other: Operand) -> Expression:
        return self._plus(-1, 1, other)

    def __neg__(self) -> Expression:
        return self._plus(-1, 0, 0)

    def __mul__(self, other: Operand) -> Expression:
        return _apply("*", self, other) if isinstance(other, Expression) else self._plus(whole(other), 0, 0)

    __rmul__ = __mul__

    def __mod__(self, other: Operand) -> Expression:
        # The solver's remainder has the sign of the dividend, and Python's that of the divisor.
        rest = _apply("%", self, other)
        return rest if _are_natural(self, expression(other)) else _apply("%", rest + other, other)

    def __rmod__(self, other: Operand) -> Expression:
        return expression(other) % self

    def __floordiv__(self, other: Operand) -> Expression:
        return _apply("/", self if _are_natural(self, expression(other)) else self - self % other, other)

    def __rfloordiv__(self, other: Operand) -> Expression:
        return expression(other) // self

    def __pow__(self, other: Operand) -> Expression:
        return _apply("**", self, other)

    def __rpow__(self, other: Operand) -> Expression:
        return _apply("**", other, self)

    def __abs__(self) -> Expression:
        return _apply("distance", self, 0)

    def _compare(self, relation: str, other: Operand, margin: int = 0) -> Condition:
        difference = self - other

        def post(model: _core.Model, truth: View) -> None:
            terms, constant = difference._terms(model)
            model.linear(terms, relation, margin - constant, truth)

        return Condition(difference._model, post)

    def __eq__(self, other: Operand) -> Condition:  # type: ignore[override]
        return self._compare("==", other)

    def __ne__(self, other: Operand) -> Condition:  # type: ignore[override]
        return self._compare("!=", other)

    def __le__(self, other: Operand) -> Condition:
        return self._compare("<=", other)

    def __lt__(self, other: Operand) -> Condition:
        return self._compare("<=", other, -1)

    def __ge__(self, other: Operand) -> Condition:
        return self._compare(">=", other)

    def __gt__(self, other: Operand) -> Condition:
        return self._compare(">=", other, 1)

    def among(self, values: Iterable[SupportsIndex]) -> Condition:
        """That it is one of these values."""
        listed = [whole(value) for value in values]
        return Condition(self._model, lambda model, truth: model.member(self._view(model), listed, truth))


def _are_natural(*own: Expression) -> bool:
    """Whether it is plain from their variables' bounds that none is negative."""
    model = _model_of(*own)
    return model is not None and all(
        constant + sum(min(factor * end for end in model.bounds((number, 0))) for number, factor in terms) >= 0
        for terms, constant in (each._terms(model) for each in own)
    )


class Condition(Expression):
    """Something true or false: give it to `Model.add`, join it by `& | ^ ~`, or count it as 1 or 0."""

    __slots__ = ("_post",)

    def __init__(
        self, model: _core.Model | None, post: Callable[[_core.Model, View], None], number: int | None = None
    ) -> None:
        super().__init__(model, () if number is None else ((1, number),))
        self._post = post

    def _inner(self) -> tuple[tuple[int, Expression | int], ...]:
        """It gets a variable only once it is used as a number."""
        if not self._parts:
            if self._model is None:
                raise ValueError("a condition needs at least one variable")
            number = self._model.int_var(0, 1)
            self._post(self._model, (number, 0))
            self._parts = ((1, number),)
        return self._parts

    def __repr__(self) -> str:
        return super().__repr__() if self._parts else "<a condition>"

    def __invert__(self) -> Condition:
        return self == 0

    def __and__(self, other: Condition | bool) -> Condition:
        return all_of([self, other])

    def __or__(self, other: Condition | bool) -> Condition:
        return any_of([self, other])

    def __xor__(self, other: Condition | bool) -> Condition:
        return self != _condition(other)

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__

    def implies(self, other: Condition | bool) -> Condition:
        """That `other` holds wherever this does."""
        return self <= _condition(other)


def _condition(condition: Condition | bool) -> Expression:
    if not isinstance(condition, Condition | bool):
        raise TypeError(f"{type(condition).__name__} is not a condition; comparisons joined by & or | need brackets")
    return expression(condition)


def any_of(conditions: Iterable[Condition | bool]) -> Condition:
    """That at least one of the conditions holds."""
    return sum(map(_condition, conditions), expression(0)) >= 1


def all_of(conditions: Iterable[Condition | bool]) -> Condition:
    """That all of the conditions hold."""
    return sum((1 - _condition(condition) for condition in conditions), expression(0)) <= 0


def maximum(operands: Iterable[Operand]) -> Expression:
    """The greatest of some expressions."""
    return _function(operands, lambda model, own: model.extremum(own, True))


def minimum(operands: Iterable[Operand]) -> Expression:
    """The least of some expressions."""
    return _function(operands, lambda model, own: model.extremum(own, False))


def element(array: Iterable[Operand], index: Operand) -> Expression:
    """The entry of `array` at `index`, from 0. Writing it rules out an index past either end."""
    return _function([*array, index], lambda model, own: model.element(own[:-1], own[-1]))
