"""Expressions and conditions over a model's variables."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NoReturn, SupportsIndex, TypeAlias

from . import _core

View: TypeAlias = tuple[int, int]
Operand: TypeAlias = "Expression | SupportsIndex"
_LARGEST = 2**62
_RELATIONS = {"==": operator.eq, "!=": operator.ne, "<=": operator.le, ">=": operator.ge}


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


def _apply(operation: str, meaning: Callable[[int, int], int], x: Operand, y: Operand) -> Expression:
    return function((x, y), lambda model, own: model.apply(operation, *own), meaning)


def _divide(meaning: Callable[[int, int], int], x: Operand, y: Operand) -> Expression:
    """Python's `//` or `%`, which round down, from the solver's, which round towards 0."""

    def define(model: _core.Model, own: list[View]) -> int:
        dividend, divisor = own
        if min(model.bounds(view)[0] for view in own) >= 0:
            return model.apply("%" if meaning is operator.mod else "/", dividend, divisor)
        rest = model.apply("%", dividend, divisor)
        rest = model.apply("%", (model.sum([(rest, 1), (divisor[0], 1)]), divisor[1]), divisor)
        if meaning is operator.mod:
            return rest
        return model.apply("/", (model.sum([(dividend[0], 1), (rest, -1)]), dividend[1]), divisor)

    return function((x, y), define, meaning)


def _power(base: int, exponent: int) -> int:
    return int(base**exponent)


def function(
    operands: Iterable[Operand], define: Callable[[_core.Model, list[View]], int], meaning: Callable[..., int]
) -> Expression:
    """`define` gives it a variable in a model, and `meaning` gives its value from those of the operands."""
    own = [expression(operand) for operand in operands]
    if (model := _model_of(*own)) is None:
        raise ValueError("a function of a model needs at least one variable")
    return _Function(model, own, lambda model: define(model, views(model, own)), meaning)


class Constraint:
    """Something for `Model.add`."""

    def __init__(self, demand: Callable[[_core.Model], None]) -> None:
        self._demand = demand

    def __bool__(self) -> NoReturn:
        _no_truth("a constraint")


class Expression:
    """A variable, or what `+ - * // % **` and `abs` make of variables and integers. Comparing gives a `Condition`.

    `//` and `%` round down, as in Python. Using one in a model rules out a divisor of 0.
    """

    __slots__ = ("_constant", "_model", "_parts")
    # With this, a number from numpy leaves its operator to us.
    __array_priority__ = 100

    def __init__(
        self, model: _core.Model | None, parts: tuple[tuple[int, Expression | int], ...], constant: int = 0
    ) -> None:
        # A part is a factor with a variable's number or a whole expression, so that a long sum copies nothing.
        self._model, self._parts, self._constant = model, parts, constant

    def _leaves(self) -> tuple[list[tuple[int, int | _Function]], int]:
        """Its sum written out: each factor with a variable's number or a function, and the constant."""
        leaves: list[tuple[int, int | _Function]] = []
        constant, waiting = 0, [(1, self)]
        while waiting:
            scale, own = waiting.pop()
            if isinstance(own, _Function):
                leaves.append((scale, own))
                continue
            constant += scale * own._constant
            for factor, part in own._parts:
                if isinstance(part, int):
                    leaves.append((scale * factor, part))
                else:
                    waiting.append((scale * factor, part))
        return leaves, constant

    def _terms(self, model: _core.Model) -> tuple[list[tuple[int, int]], int]:
        """Each variable's number with its factor, and the constant."""
        self._belongs_to(model)
        leaves, constant = self._leaves()
        factors: dict[int, int] = {}
        for factor, leaf in leaves:
            number = leaf if isinstance(leaf, int) else leaf._variable(model)
            factors[number] = whole(factors.get(number, 0) + factor)
        return list(factors.items()), whole(constant)

    def _belongs_to(self, model: _core.Model) -> None:
        if self._model not in (model, None):
            raise ValueError("a variable belongs to another model")

    def _value(self, values: Any) -> int:
        """Its value where the variables have these. Asking changes nothing in the model."""
        leaves, total = self._leaves()
        for factor, leaf in leaves:
            number = leaf if isinstance(leaf, int) else leaf._number
            if number is not None and number < len(values):
                total += factor * int(values[number])
            elif isinstance(leaf, _Function) and leaf._operands:
                total += factor * leaf._meaning(*(operand._value(values) for operand in leaf._operands))
            else:
                raise ValueError("that variable was not in the model when it was solved")
        return total

    def _view(self, model: _core.Model) -> View:
        terms, constant = self._terms(model)
        return terms[0][0] if len(terms) == 1 and terms[0][1] == 1 else model.sum(terms) if terms else 0, constant

    def __repr__(self) -> str:
        leaves, constant = self._leaves()
        names = [(factor, f"x{leaf}" if isinstance(leaf, int) else repr(leaf)) for factor, leaf in reversed(leaves)]
        words = [name if factor == 1 else f"{factor} * {name}" for factor, name in names if factor]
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
        return (
            _apply("*", operator.mul, self, other) if isinstance(other, Expression) else self._plus(whole(other), 0, 0)
        )

    __rmul__ = __mul__

    def __mod__(self, other: Operand) -> Expression:
        return _divide(operator.mod, self, other)

    def __rmod__(self, other: Operand) -> Expression:
        return _divide(operator.mod, other, self)

    def __floordiv__(self, other: Operand) -> Expression:
        return _divide(operator.floordiv, self, other)

    def __rfloordiv__(self, other: Operand) -> Expression:
        return _divide(operator.floordiv, other, self)

    def __pow__(self, other: Operand) -> Expression:
        return _apply("**", _power, self, other)

    def __rpow__(self, other: Operand) -> Expression:
        return _apply("**", _power, other, self)

    def __abs__(self) -> Expression:
        return _apply("distance", lambda x, y: abs(x - y), self, 0)

    def _compare(self, relation: str, other: Operand, margin: int = 0) -> Condition:
        difference = self - other

        def post(model: _core.Model, truth: View) -> None:
            terms, constant = difference._terms(model)
            model.linear(terms, relation, margin - constant, truth)

        return Condition(difference._model, (difference,), post, lambda value: _RELATIONS[relation](value, margin))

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
        return Condition(
            self._model,
            (self,),
            lambda model, truth: model.member(self._view(model), listed, truth),
            listed.__contains__,
        )


class _Function(Expression):
    """What is not a sum. It gets a variable, and the constraints that `define` it, only once a model needs them."""

    __slots__ = ("_define", "_meaning", "_number", "_operands")

    def __init__(
        self,
        model: _core.Model | None,
        operands: Sequence[Expression],
        define: Callable[[_core.Model], int],
        meaning: Callable[..., int],
        number: int | None = None,
    ) -> None:
        super().__init__(model, ())
        self._operands, self._define, self._meaning, self._number = operands, define, meaning, number

    def _variable(self, model: _core.Model) -> int:
        if self._model is None:
            return self._define(model)
        # The inner functions come first, and without recursion, since a chain of them may be long.
        waiting = [self]
        while self._number is None:
            own = waiting.pop()
            if own._number is None:
                if inner := own._undefined():
                    waiting += [own, *inner]
                else:
                    own._number = own._define(model)
        return self._number

    def _undefined(self) -> list[_Function]:
        leaves = (leaf for operand in self._operands for _, leaf in operand._leaves()[0])
        return [leaf for leaf in leaves if isinstance(leaf, _Function) and leaf._model and leaf._number is None]

    def __repr__(self) -> str:
        return (
            f"<{'a condition' if isinstance(self, Condition) else 'a function'}>"
            if self._operands
            else f"x{self._number}"
        )


class Condition(_Function):
    """Something true or false: give it to `Model.add`, join it by `& | ^ ~`, or count it as 1 or 0."""

    __slots__ = ("_post",)

    def __init__(
        self,
        model: _core.Model | None,
        operands: Sequence[Expression],
        post: Callable[[_core.Model, View], None],
        meaning: Callable[..., int],
        number: int | None = None,
    ) -> None:
        def define(model: _core.Model) -> int:
            truth = model.int_var(0, 1)
            post(model, (truth, 0))
            return truth

        super().__init__(model, operands, define, meaning, number)
        self._post = post

    def _demand(self, model: _core.Model) -> None:
        self._belongs_to(model)
        self._post(model, (0, 1))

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
