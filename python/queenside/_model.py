"""A problem of your own."""

from __future__ import annotations

import sys
import uuid
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy

from . import _core
from ._arguments import Variables, listed, whole
from ._assignment import Assignment
from ._expressions import Condition, Constraint, Expression, Operand, operand, refuse_plain
from ._nodes import Lineage, Node, content, later, replay, steps_of
from ._problem import Problem


def _constraints(things: Iterable[Any]) -> Iterator[Node]:
    for thing in things:
        if isinstance(thing, Constraint | Condition):
            yield thing
        elif isinstance(thing, bool | numpy.bool_):
            refuse_plain(thing)
        elif isinstance(thing, Iterable) and not isinstance(thing, str):
            yield from _constraints(listed(thing))
        else:
            raise TypeError(f"{type(thing).__name__} is not a constraint")


class Model(Problem[Assignment]):
    """Integer variables within ±10^15, constraints on them, and perhaps an objective.

    A copy, also through `pickle`, has the same variables, and goes its own way from there.
    """

    def __init__(self) -> None:
        self._domains: list[tuple[int, int]] = []
        self._constraints: list[Node] = []
        self._lines: list[int] = []
        self._objective: list[Node] = []
        self._is_greatest = False
        self._lineage: Lineage = ()
        self._owns_lineage = False
        self._built: _core.Problem | None = None

    def __repr__(self) -> str:
        return f"<a model: {len(self._domains):,} variables, {len(self._constraints):,} constraints>"

    def _declare(self, low: int, high: int) -> int:
        if not self._owns_lineage:
            self._lineage, self._owns_lineage = (*self._lineage, uuid.uuid4().int), True
        self._domains.append((whole(low), whole(high)))
        self._built = None
        return len(self._domains) - 1

    def int_var(self, low: int, high: int) -> Expression:
        """A new variable from `low` to `high`. Both ends count."""
        return Expression("int", (), self._declare(low, high), self._lineage)

    def int_vars(self, count: int, low: int, high: int) -> list[Expression]:
        """So many new variables from `low` to `high`."""
        return Variables(self.int_var(low, high) for _ in range(count))

    def bool_var(self) -> Condition:
        """A new variable that is true or false, and counts as 1 or 0."""
        return Condition("bool", (), self._declare(0, 1), self._lineage)

    def bool_vars(self, count: int) -> list[Condition]:
        """So many new variables that are true or false."""
        return Variables(self.bool_var() for _ in range(count))

    def add(self, *constraints: Constraint | Condition | Iterable[Any]) -> None:
        """Demands each of these constraints and conditions, also of those in lists. After an error it adds none."""
        own = [self._own(constraint) for constraint in _constraints(constraints)]
        self._constraints += own
        self._lines += [sys._getframe(1).f_lineno] * len(own)
        self._built = None

    def minimize(self, objective: Operand) -> None:
        """Asks for the least value, in place of any earlier objective."""
        self._optimize(objective, False)

    def maximize(self, objective: Operand) -> None:
        """Asks for the greatest value, in place of any earlier objective."""
        self._optimize(objective, True)

    def _optimize(self, objective: Operand, is_greatest: bool) -> None:
        self._objective = [self._own(Expression("+", (operand(objective), 0)))]
        self._is_greatest, self._built = is_greatest, None

    def _own(self, node: Node) -> Node:
        self._admit(node._lineage)
        return node

    def _admit(self, lineage: Lineage) -> None:
        if lineage is not self._lineage and later(self._lineage, lineage) != self._lineage:
            raise ValueError("a variable belongs to another model")

    def __copy__(self) -> Model:
        self._owns_lineage = False
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin._domains, twin._constraints, twin._lines = self._domains[:], self._constraints[:], self._lines[:]
        return twin

    def __getstate__(self) -> dict[str, Any]:
        self._owns_lineage = False
        nodes = {name: steps_of(getattr(self, name)) for name in ("_constraints", "_objective")}
        return {**vars(self), **nodes, "_built": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        for name in ("_constraints", "_objective"):
            steps, roots = state[name]
            nodes = replay(steps)
            setattr(self, name, [nodes[root] for root in roots])

    def _fingerprint(self) -> object:
        """What it means, without the marks that differ from run to run."""
        steps, roots = steps_of(self._constraints + self._objective)
        return self._domains, content(steps), roots, len(self._objective), self._is_greatest

    def _native(self) -> _core.Problem:
        if self._built is None:
            objective = (self._objective[0], self._is_greatest) if self._objective else None
            self._built = _core.model(self._domains, self._constraints, self._lines, objective)
        return self._built

    def _dress(self, raw: Any) -> Assignment:
        return Assignment(self._lineage, raw)

    def _verify(self, solution: Assignment | Mapping[Expression, int]) -> None:
        claims: list[tuple[Expression, int]] = []
        if isinstance(solution, Assignment):
            self._admit(solution._lineage)
            values = dict(enumerate(solution._values.tolist()))
        elif isinstance(solution, Mapping) and all(isinstance(key, Expression) for key in solution):
            claims = [(key, whole(value)) for key, value in solution.items()]
            values = {key._data: value for key, value in claims if self._own(key)._kind in ("int", "bool")}
        else:
            raise TypeError("a solution of a model maps each of its variables to a value")
        if missing := [number for number in range(len(self._domains)) if number not in values]:
            raise ValueError(f"x{missing[0] + 1} has no value")
        ordered = [values[number] for number in range(len(self._domains))]
        self._native().verify(ordered)
        for (key, claimed), value in zip(claims, self._dress(ordered)[[key for key, _ in claims]], strict=True):
            if value != claimed:
                raise ValueError(f"{key!r} is {value}, and not {claimed}")

    def _svg(self, solution: Assignment) -> None:
        return None
