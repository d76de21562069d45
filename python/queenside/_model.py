"""A problem of your own."""

import sys
import uuid
import weakref
from collections.abc import Iterable, Mapping
from typing import Any

import numpy

from . import _core
from ._expressions import Condition, Constraint, Expression, Operand, expression, views, whole
from ._problem import Problem

# A mark for each living model, which outlasts the pickling of its solutions.
_MARKS: "weakref.WeakKeyDictionary[_core.Model, uuid.UUID]" = weakref.WeakKeyDictionary()
# The label of the constraints that define expressions.
_UNSTATED = "a part of an expression"


class Assignment:
    """The values of a model's variables. Index it by a variable, any expression, or a list of those."""

    def __init__(self, mark: uuid.UUID, values: Any, own: list[int]) -> None:
        self._mark, self._values, self._own = mark, numpy.asarray(values), own

    def __getitem__(self, key: Expression | Iterable[Any]) -> Any:
        if isinstance(key, str):
            raise TypeError("a solution is indexed by the model's variables")
        if not isinstance(key, Expression):
            return [self[part] for part in key]
        if key._model is not None and _MARKS[key._model] != self._mark:
            raise ValueError("a variable belongs to another model")
        return key._value(self._values)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Assignment)
            and self._mark == other._mark
            and numpy.array_equal(self._values, other._values)
        )

    def __hash__(self) -> int:
        return hash(self._values.tobytes())

    def __repr__(self) -> str:
        shown = [f"x{number}={self._values[number]}" for number in self._own[:20] if number < len(self._values)]
        return f"Assignment({', '.join(shown + ['...'] * (len(self._own) > 20))})"


class Model(Problem[Assignment]):
    """Integer variables within ±10^15, constraints on them, and perhaps an objective."""

    def __init__(self) -> None:
        self._model = _core.Model()
        self._own: list[int] = []
        self._added = 0
        self._model.label(_UNSTATED)
        _MARKS[self._model] = uuid.uuid4()

    def __repr__(self) -> str:
        return f"<{self._model.describe()}>"

    def _number(self, low: int, high: int) -> int:
        self._own.append(self._model.int_var(whole(low), whole(high)))
        return self._own[-1]

    def int_var(self, low: int, high: int) -> Expression:
        """A new variable from `low` to `high`. Both ends count."""
        return Expression(self._model, ((1, self._number(low, high)),))

    def int_vars(self, count: int, low: int, high: int) -> list[Expression]:
        """So many new variables from `low` to `high`."""
        return [self.int_var(low, high) for _ in range(count)]

    def bool_var(self) -> Condition:
        """A new variable that is true or false, and counts as 1 or 0."""
        number = self._number(0, 1)
        return Condition(self._model, (), lambda model, truth: model.member((number, 0), [1], truth), bool, number)

    def bool_vars(self, count: int) -> list[Condition]:
        """So many new variables that are true or false."""
        return [self.bool_var() for _ in range(count)]

    def add(self, *constraints: Constraint | Condition | bool | Iterable[Any]) -> None:
        """Demands each of these constraints and conditions, also of those in lists."""
        try:
            self._add(constraints, sys._getframe(1).f_lineno)
        finally:
            self._model.label(_UNSTATED)

    def _add(self, constraints: Iterable[Any], line: int) -> None:
        for constraint in constraints:
            if isinstance(constraint, bool | numpy.bool_):
                constraint = expression(int(constraint)) == 1
            if isinstance(constraint, Constraint | Condition):
                self._added += 1
                self._model.label(f"constraint {self._added}, from line {line}")
                constraint._demand(self._model)
            elif isinstance(constraint, Iterable) and not isinstance(constraint, str):
                self._add(constraint, line)
            else:
                raise TypeError(f"{type(constraint).__name__} is not a constraint")

    def minimize(self, objective: Operand) -> None:
        """Asks for the least value, in place of any earlier objective."""
        self._model.optimize(views(self._model, [objective])[0], False)

    def maximize(self, objective: Operand) -> None:
        """Asks for the greatest value, in place of any earlier objective."""
        self._model.optimize(views(self._model, [objective])[0], True)

    def _native(self) -> _core.Problem:
        return self._model.problem()

    def _dress(self, raw: Any) -> Assignment:
        return Assignment(_MARKS[self._model], raw, self._own)

    def _verify(self, solution: Assignment | dict[Expression, int]) -> None:
        if isinstance(solution, Assignment):
            solution[Expression(self._model, ())]
            values = dict(enumerate(solution._values.tolist()))
        elif isinstance(solution, Mapping):
            values = {
                number: whole(value) - offset
                for key, value in solution.items()
                for number, offset in views(self._model, [key])
            }
        else:
            raise TypeError("a solution of a model maps each of its variables to a value")
        if missing := set(self._own) - values.keys():
            raise ValueError(f"x{min(missing)} has no value")
        self._native().verify(list(values.items()))

    def _svg(self, solution: Assignment) -> None:
        return None
