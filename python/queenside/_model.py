"""A problem of your own."""

from __future__ import annotations

import math
import os
import sys
import uuid
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias

import numpy

from . import _core
from ._arguments import integers, is_missing, listed, whole
from ._arrays import Array, broadcast, conditions
from ._assignment import Assignment
from ._expressions import Condition, Expression, Operand, operand, refuse_plain
from ._nodes import Block, Lineage, Node, content, later, replay, steps_of
from ._problem import Problem

Name: TypeAlias = str | Iterable[str] | None

_MOST_VARIABLES = 100_000_000


class _Statement(NamedTuple):
    """Conditions under one name. With a weight for each they are preferences."""

    node: Any
    name: str | None
    file: str
    line: int
    shape: tuple[int, ...]
    weights: bytes | None = None


def _conditions(things: Iterable[Any]) -> Iterator[Condition | Array]:
    for thing in things:
        if isinstance(thing, Condition):
            yield thing
        elif isinstance(thing, Array):
            yield conditions(thing)
        elif isinstance(thing, bool | numpy.bool_):
            refuse_plain(thing)
        elif isinstance(thing, Iterable) and not isinstance(thing, str):
            yield from _conditions(listed(thing))
        else:
            hint = "; give a name as name=" * isinstance(thing, str)
            raise TypeError(f"{type(thing).__name__} is not a constraint{hint}")


def _shaped(parts: list[Condition | Array]) -> tuple[Node, tuple[int, ...]]:
    """All their conditions as one node, and the shape that their indices count in."""
    if len(parts) == 1:
        return (parts[0]._flat(), parts[0].shape) if isinstance(parts[0], Array) else (parts[0], ())
    shapes = [getattr(part, "shape", ()) for part in parts]
    shape = (len(parts), *shapes[0]) if len(set(shapes)) == 1 else (sum(map(math.prod, shapes)),)
    return Block("join", [part._flat() if isinstance(part, Array) else part for part in parts]), shape


def _claims(values: Mapping[Any, Any]) -> Iterator[tuple[Expression, int]]:
    """Each expression with its value, where a key may be a whole array or a tuple. A missing value gives none."""
    for key, value in values.items():
        if not isinstance(key, Expression | Array | tuple):
            raise TypeError(f"a solution of a model maps variables to values, and {key!r} is no variable")
        if hasattr(value, "keys"):
            value = listed(value, in_order=True)
        # In a list, a masked entry is None.
        keys, cells = (numpy.array(it.tolist() if numpy.ma.isMA(it) else it, object) for it in (key, value))
        if cells.shape not in (keys.shape, ()):
            raise ValueError(f"variables of shape {keys.shape} have values of shape {cells.shape}")
        for own, cell in zip(keys.flat, numpy.broadcast_to(cells, keys.shape).flat, strict=True):
            if not is_missing(cell):
                # pandas makes floats of a column that has gaps.
                yield own, whole(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _named(name: Name, parts: list[Condition | Array]) -> Iterator[tuple[str | None, list[Condition | Array]]]:
    """Each name with its conditions. A list has one for each condition, or for each row of an array."""
    if name is None or isinstance(name, str):
        yield name, parts
        return
    names = listed(name, in_order=True) if isinstance(name, Iterable) else [name]
    if strays := [own for own in names if not isinstance(own, str)]:
        raise TypeError(f"a name is a string, and not {strays[0]!r}")
    rows = [*parts[0]] if len(parts) == 1 and isinstance(parts[0], Array) else parts
    if len(rows) != len(names):
        raise ValueError(f"{len(names)} names are given for {len(rows)} conditions or rows")
    yield from ((str(own), [row]) for own, row in zip(names, rows, strict=True))


class Model(Problem[Assignment]):
    """Integer variables within ±10^15, constraints on them, and perhaps preferences and an objective.

    A copy, also through `pickle`, has the same variables, and goes its own way from there.
    """

    _IS_EXPLAINED = True

    def __init__(self) -> None:
        # The ends of each run of equal domains, and its length.
        self._domains: list[tuple[int, int, int]] = []
        self._variables = 0
        self._statements: list[_Statement] = []
        self._objective: list[Node] = []
        self._is_greatest = False
        self._lineage: Lineage = ()
        self._owns_lineage = False
        self._built: _core.Problem | None = None

    def __repr__(self) -> str:
        constraints = sum(math.prod(own.shape) for own in self._statements if own.weights is None)
        return f"<a model: {self._variables:,} variables, {constraints:,} constraints>"

    def _declare(self, runs: list[tuple[int, int, int]], count: int) -> int:
        """Gives the number of the first."""
        if not self._owns_lineage:
            self._lineage, self._owns_lineage = (*self._lineage, uuid.uuid4().int), True
        self._domains += runs
        self._variables, self._built = self._variables + count, None
        return self._variables - count

    def _declare_array(self, kind: str, size: int | Iterable[int], low: Any, high: Any) -> Array:
        shape = tuple(map(whole, size)) if isinstance(size, Iterable) else (whole(size),)
        if min(shape, default=0) < 0 or (count := math.prod(shape)) > _MOST_VARIABLES - self._variables:
            raise ValueError(f"a model has from 0 to {_MOST_VARIABLES:,} variables, so a shape cannot be {shape}")
        ends = [integers(end) for end in (low, high)]
        if broadcast(numpy.broadcast_to(0, shape), *ends) != shape:
            raise ValueError(f"variables of shape {shape} have bounds of shapes {ends[0].shape} and {ends[1].shape}")
        if ends[0].ndim or ends[1].ndim:
            lows, highs = (numpy.broadcast_to(end, shape).ravel().tolist() for end in ends)
            runs = [(least, most, 1) for least, most in zip(lows, highs, strict=True)]
        else:
            runs = [(int(ends[0]), int(ends[1]), count)]
        block = Block(kind, (), (self._declare(runs, count), self._variables), self._lineage)
        return Array(block, shape, kind == "bools", not isinstance(size, Iterable))

    def int_var(self, low: int, high: int) -> Expression:
        """A new variable from `low` to `high`. Both ends count."""
        return Expression("int", (), self._declare([(whole(low), whole(high), 1)], 1), self._lineage)

    def int_vars(self, count: int | Iterable[int], low: Any, high: Any) -> Array:
        """So many new variables from `low` to `high`, or an array of them in a shape. Either end may be an array."""
        return self._declare_array("ints", count, low, high)

    def bool_var(self) -> Condition:
        """A new variable that is true or false, and counts as 1 or 0."""
        return Condition("bool", (), self._declare([(0, 1, 1)], 1), self._lineage)

    def bool_vars(self, count: int | Iterable[int]) -> Array:
        """So many new variables that are true or false, or an array of them in a shape."""
        return self._declare_array("bools", count, 0, 1)

    def add(self, *constraints: Condition | Iterable[Any], name: Name = None) -> None:
        """Demands each of these conditions, also of those in lists and arrays. After an error it adds none.

        Those of one `name` count as one in messages and explanations. Without one, each has its number and its line.
        A list of names has one for each condition, or for each row of an array.
        """
        named = _named(name, [*_conditions(constraints)])
        groups = [(own, group) for own, parts in named for group in ([parts] if own else [[it] for it in parts])]
        self._state((own, *_shaped(group), None) for own, group in groups)

    def prefer(self, condition: Condition | Iterable[Any], weight: Any = 1, *, name: Name = None) -> None:
        """Wishes for a condition, or for each of a list or an array, whose weights may be an array too.

        The weights of the broken preferences are a cost: the whole objective, or else added to one that is minimised
        and taken from one that is maximised. An answer's `broken` has their names, with the indices of entries.
        """
        if isinstance(weight, Condition):
            raise TypeError("the second argument is the weight; to prefer several conditions, give a list")
        parts, weights = [*_conditions([condition])], integers(weight)
        shape = _shaped(parts)[1]
        if (weights < 0).any():
            raise ValueError(f"the weight {weights.min()} is negative; prefer the opposite condition")
        if broadcast(numpy.broadcast_to(0, shape), weights) != shape:
            raise ValueError(f"conditions of shape {shape} have weights of shape {weights.shape}")
        groups = [(own, *_shaped(group)) for own, group in _named(name, parts)]
        ends = numpy.cumsum([math.prod(own) for _, _, own in groups[:-1]], dtype=int)
        shares = numpy.split(numpy.broadcast_to(weights, shape).ravel(), ends)
        self._state((*group, share.tobytes()) for group, share in zip(groups, shares, strict=False))

    def _state(self, parts: Iterable[tuple[str | None, Node, tuple[int, ...], bytes | None]]) -> None:
        caller = sys._getframe(2)
        file, line = caller.f_code.co_filename, caller.f_lineno
        self._statements += [
            _Statement(self._own(node), name, file, line, shape, weights) for name, node, shape, weights in parts
        ]
        self._built = None

    def minimize(self, objective: Operand) -> None:
        """Asks for the least value, in place of any earlier objective."""
        self._optimize(objective, False)

    def maximize(self, objective: Operand) -> None:
        """Asks for the greatest value, in place of any earlier objective."""
        self._optimize(objective, True)

    def _optimize(self, objective: Operand, is_greatest: bool) -> None:
        if isinstance(objective, Array):
            raise TypeError(f"an objective is one expression, and not an array of shape {objective.shape}; sum it")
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
        twin._domains, twin._statements = self._domains[:], self._statements[:]
        return twin

    def _steps(self) -> tuple[Any, list[_Statement], list[int]]:
        """All its nodes as steps, and the statements and the objective with the number of a step for each."""
        steps, roots = steps_of([own.node for own in self._statements] + self._objective)
        statements = [own._replace(node=root) for own, root in zip(self._statements, roots, strict=False)]
        return steps, statements, roots[len(statements) :]

    def __getstate__(self) -> dict[str, Any]:
        self._owns_lineage = False
        return {**vars(self), "_statements": self._steps(), "_objective": None, "_built": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        steps, statements, objective = state["_statements"]
        nodes = replay(steps)
        self._statements = [own._replace(node=nodes[own.node]) for own in statements]
        self._objective = [nodes[root] for root in objective]

    def _fingerprint(self) -> object:
        """What it means, without the marks that differ from run to run."""
        steps, statements, objective = self._steps()
        stated = [(own.node, own.name, own.weights) for own in statements]
        return self._domains, content(steps), stated, objective, self._is_greatest

    def _native(self) -> _core.Problem:
        if self._built is None:
            statements, counts = [], {"constraint": 0, "preference": 0}
            for node, name, file, line, shape, weights in self._statements:
                noun = "constraint" if weights is None else "preference"
                counts[noun] += 1
                own = name or f"{noun} {counts[noun]}, from line {line}"
                statements.append((node, own, f"{os.path.basename(file)}:{line}", shape, weights))
            objective = (self._objective[0], self._is_greatest) if self._objective else None
            self._built = _core.model(self._domains, statements, objective)
        return self._built

    def _dress(self, raw: Any) -> Assignment:
        return Assignment(self._lineage, raw)

    def _read(self, solution: Assignment | Mapping[Any, Any]) -> tuple[dict[int, int], list[tuple[Expression, int]]]:
        """The value of each variable by its number, and those claimed for other expressions."""
        if isinstance(solution, Assignment):
            self._admit(solution._lineage)
            return dict(enumerate(solution._values.tolist())), []
        if not isinstance(solution, Mapping):
            raise TypeError("a solution of a model is an answer's .solution, or a mapping such as {x: values}")
        claims = [(key, value, self._own(key)._kind in ("int", "bool")) for key, value in _claims(solution)]
        values = {key._data: value for key, value, is_variable in claims if is_variable}
        return values, [(key, value) for key, value, _ in claims]

    def _as_start(self, start: Assignment | Mapping[Any, Any]) -> object:
        if isinstance(start, Assignment):
            try:
                self._admit(start._lineage)
            except ValueError:
                advice = "map this one's variables to the old values, as in start={x: old_solution[old_x]}"
                raise ValueError(f"the start belongs to another model; {advice}") from None
            return numpy.arange(len(start._values)).tobytes(), start._values.tobytes()
        try:
            values, claims = self._read(start)
        except ValueError as error:
            raise ValueError(f"the start does not fit: {error}") from None
        if any(key._kind not in ("int", "bool") for key, _ in claims):
            raise TypeError("a start gives values to variables, and one of its keys is an expression")
        return integers([*values]).tobytes(), integers([*values.values()]).tobytes()

    def _verify(self, solution: Assignment | Mapping[Any, Any]) -> None:
        values, claims = self._read(solution)
        if missing := [number for number in range(self._variables) if number not in values]:
            raise ValueError(f"x{missing[0] + 1} has no value")
        ordered = [values[number] for number in range(self._variables)]
        self._native().verify(ordered)
        for (key, claimed), value in zip(claims, self._dress(ordered)[[key for key, _ in claims]], strict=True):
            if value != claimed:
                raise ValueError(f"{key!r} is {value}, and not {claimed}")

    def _svg(self, solution: Assignment) -> None:
        return None
