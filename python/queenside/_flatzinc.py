"""A model in MiniZinc, or compiled from it."""

import json
from collections.abc import Set
from typing import Any

from . import _core
from ._problem import File, Problem


def _plain(value: Any) -> Any:
    """What JSON takes in place of a set, or of numpy's arrays and numbers."""
    if isinstance(value, Set):
        return list(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"{type(value).__name__} is not a value of a solution")


class FlatZinc(Problem[dict[str, Any]]):
    """A model in FlatZinc, or a `.mzn` file with its `data` files, which the `minizinc` on the PATH compiles.

    `define` is more data, such as "n = 8". A solution maps each output to its value, with a list for each dimension.
    """

    _IS_EXPLAINED = True

    def __init__(self, file: File, *data: File, define: str | None = None) -> None:
        self._held = _core.flatzinc(file, data, define)
        self._summary = ", ".join([*map(repr, (file, *data)), *([f"define={define!r}"] if define else [])])

    def _dress(self, raw: Any) -> dict[str, Any]:
        return dict(json.loads(raw))

    def _undress(self, solution: dict[str, Any]) -> object:
        return json.dumps(dict(solution), default=_plain)
