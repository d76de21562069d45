"""A solution of a model."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Mapping
from typing import Any

import numpy

from . import _core
from ._arguments import listed
from ._arrays import Array
from ._expressions import Expression, Operand, operand
from ._nodes import Block, Lineage, Node, later

_MOST_SHOWN = 20


class Assignment:
    """The values of a model's variables. Index it by a variable, any expression, or a list or a dictionary of those.

    An array gives a numpy array of its shape, but variables that were made by a count give a list.
    """

    def __init__(self, lineage: Lineage, values: Any) -> None:
        self._lineage, self._values = lineage, numpy.asarray(values)

    def __getitem__(self, key: Operand | Iterable[Any]) -> Any:
        if isinstance(key, Expression):
            return self._evaluate([key])[0]
        if isinstance(key, Array):
            values = self._native.array(self._own(key._settled()._flat()))
            if values is None:
                self._evaluate([*key.ravel()])
                raise ValueError("an entry passes the 64 bits of a numpy array; take it by itself")
            return numpy.asarray(values).tolist() if key._is_list else numpy.asarray(values).reshape(key.shape)
        if isinstance(key, Mapping):
            return dict(zip(key, self[list(key.values())], strict=True))
        if isinstance(key, str) or not isinstance(key, Iterable):
            raise TypeError("a solution is indexed by the model's variables")
        parts = listed(key)
        values = iter(self._evaluate([operand(part) for part in parts if not isinstance(part, Iterable)]))
        return [self[part] if isinstance(part, Iterable) else next(values) for part in parts]

    def _own(self, node: Node) -> Node:
        if later(self._lineage, node._lineage) != self._lineage:
            raise ValueError("that variable was not in the model when it was solved")
        return node

    def _evaluate(self, parts: list[Expression | int]) -> list[int]:
        values = self._native.evaluate(self._own(Block("join", parts)))
        if None in values:
            raise ValueError(
                f"{parts[values.index(None)]!r} has no value here: it divides by 0, indexes past an array, "
                "passes 128 bits, or has a variable that was not in the model when it was solved"
            )
        return [value for value in values if value is not None]

    @functools.cached_property
    def _native(self) -> _core.Values:
        return _core.Values(self._values.astype(numpy.int64).tobytes())

    def __reduce__(self) -> tuple[Any, ...]:
        return Assignment, (self._lineage, self._values)

    def _fingerprint(self) -> object:
        return self._values.tolist()

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Assignment)
            and self._lineage[:1] == other._lineage[:1]
            and numpy.array_equal(self._values, other._values)
        )

    def __hash__(self) -> int:
        return hash(self._values.tobytes())

    def __repr__(self) -> str:
        shown = [f"x{number}={value}" for number, value in enumerate(self._values[:_MOST_SHOWN], 1)]
        return f"Assignment({', '.join(shown + ['...'] * (len(self._values) > _MOST_SHOWN))})"
