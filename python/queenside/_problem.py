"""What all problems share."""

import functools
from collections.abc import Callable, Collection, Hashable, Iterable
from os import PathLike
from typing import Any, Generic, ParamSpec, TypeAlias, TypeVar

from . import _core

File: TypeAlias = str | PathLike[str]
S = TypeVar("S")
P = ParamSpec("P")

_OPEN = 2**32 - 1


def in_range(function: Callable[P, S]) -> Callable[P, S]:
    """A number that the solver cannot hold is bad input like any other."""

    @functools.wraps(function)
    def checked(*args: P.args, **kwargs: P.kwargs) -> S:
        try:
            return function(*args, **kwargs)
        except OverflowError as error:
            raise ValueError(
                f"{function.__qualname__.removesuffix('.__init__')}: a number is out of range ({error})"
            ) from error

    return checked


class Problem(Generic[S]):
    """Anything that `solve`, `count` and the other verbs take. Its solutions are of type `S`."""

    _held: _core.Problem
    _summary = ""
    _IS_EXPLAINED = False

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._summary})"

    def _native(self) -> _core.Problem:
        return self._held

    def _dress(self, raw: Any) -> S:
        """A native solution in the caller's own terms."""
        solution: S = raw
        return solution

    def _undress(self, solution: S) -> object:
        return solution

    def _dress_partial(self, raw: list[int]) -> Any:
        """The same for an unfinished one, which comes as plain numbers."""
        return self._dress([None if number == _OPEN else number for number in raw])

    def _as_start(self, start: Any) -> object:
        """A solution that may be partial, as the native half takes it."""
        return self._undress(start)

    def _value(self, objective: int) -> Any:
        """A value of the objective in the caller's own units."""
        return objective

    def _verify(self, solution: S) -> None:
        self._native().verify(self._undress(solution))

    def _svg(self, solution: S) -> str | None:
        return self._native().svg(self._undress(solution))


def labels(names: Collection[Hashable]) -> list[str]:
    """What messages and pictures call them: as they print, if that tells them apart."""
    printed = [str(name) for name in names]
    return printed if len(set(printed)) == len(printed) else list(map(repr, names))


class Selection(Problem[list[Any]]):
    """A solution is some of its parts: by name where they have names, and else by position."""

    _PART: str
    _names: list[Hashable] | None = None

    def _dress(self, raw: Any) -> list[Any]:
        return list(raw) if self._names is None else [self._names[place] for place in raw]

    def _dress_partial(self, raw: list[int]) -> list[Any]:
        return [None if place == _OPEN else self._dress([place])[0] for place in raw]

    def _undress(self, solution: Iterable[Any]) -> object:
        chosen = list(solution)
        if self._names is None:
            return chosen
        places = {name: place for place, name in enumerate(self._names)}
        if strays := [name for name in chosen if name not in places]:
            raise ValueError(f"there is no {self._PART} {strays[0]!r}")
        return [places[name] for name in chosen]
