"""The keywords of the verbs."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from numbers import Integral
from typing import TypedDict


@dataclass(frozen=True)
class Progress:
    """How a search is going. `done` is the share of the phase if known, and `work` counts steps and nodes."""

    phase: str
    done: float | None
    work: int
    bounds: str

    def __str__(self) -> str:
        done = "" if self.done is None else f"{self.done:.0%}"
        return ", ".join(
            filter(None, [self.phase, done, self.work and f"{self.work:,} steps and nodes" or "", self.bounds])
        )


class Options(TypedDict, total=False):
    """The command's options. `time_limit` is in seconds, and `restarts` is such as "luby:100".

    `progress` is `True` for a line on standard error, or a function that is called ten times a second.
    """

    seed: int
    method: str
    threads: int | None
    time_limit: float | None
    max_steps: int | None
    max_nodes: int | None
    max_clauses: int | None
    restarts: str | None
    shuffle: bool
    noise: float
    tabu: int | None
    temperature: float | None
    progress: bool | Callable[[Progress], object]


_DEFAULTS: dict[str, object] = dict.fromkeys(Options.__annotations__) | {
    "seed": 0,
    "method": "auto",
    "shuffle": False,
    "noise": 0.0,
}
_RANGES = {
    "seed": (0, 2**64 - 1),
    "threads": (1, 2**16),
    "noise": (0, 1),
    "tabu": (0, 10_000),
    "temperature": (0, sys.float_info.max),
}
_RANGES |= dict.fromkeys(("max_steps", "max_nodes", "max_clauses"), (0, 2**64 - 1))


_REAL = ("noise", "temperature")


class Settings:
    """Every option as an attribute, for the native half."""

    def __init__(self, options: Options) -> None:
        if unknown := options.keys() - _DEFAULTS.keys():
            raise TypeError(f"there is no option {unknown.pop()!r}; there are {', '.join(_DEFAULTS)}")
        vars(self).update(_DEFAULTS, **options)
        for name, (low, high) in _RANGES.items():
            if (value := getattr(self, name)) is not None and not isinstance(
                value, int | float if name in _REAL else Integral
            ):
                raise TypeError(f"{name} cannot be {value!r}")
            if value is not None and not low <= getattr(self, name) <= high:
                raise ValueError(f"{name} is from {low} to {high}, and not {value!r}")
        self._width = 0
        listener = options.get("progress")
        show = listener if callable(listener) else self._print
        self.progress = (lambda *news: show(Progress(*news))) if listener else None

    def _print(self, progress: Progress | str) -> None:
        print(f"\r{progress!s:{self._width}}\r", end="", file=sys.stderr, flush=True)
        self._width = len(str(progress))

    @contextlib.contextmanager
    def showing(self) -> Iterator["Settings"]:
        """Wipes the line of progress at the end."""
        try:
            yield self
        finally:
            if self._width:
                self._print("")
