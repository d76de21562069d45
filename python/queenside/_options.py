"""The keywords of the verbs."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, TypedDict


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
    max_steps: float | None
    max_nodes: float | None
    max_clauses: float | None
    restarts: str | None
    shuffle: bool
    noise: float
    tabu: int | None
    temperature: float | None
    progress: bool | Callable[[Progress], object]


class Aims(Options, total=False):
    """What `solve` and `alternatives` take as well.

    `start` is a solution to begin from, which may be partial or no longer valid. `fewest_changes` changes as few of
    its values as can be, and only then follows the objective, and `max_changes` changes at most so many. An
    optimisation ends at a solution that is `good_enough`, or within the fraction `gap` of the proved bound.
    """

    start: Any
    fewest_changes: bool
    max_changes: int | None
    good_enough: float | None
    gap: float | None


class Settings:
    """The options as the native half takes them."""

    def __init__(self, options: Options, known: type = Options) -> None:
        if unknown := options.keys() - known.__annotations__.keys():
            raise TypeError(f"there is no option {unknown.pop()!r}; there are {', '.join(known.__annotations__)}")
        self.on_solution: Callable[[Any], object] | None = None
        self.given = {name: it for name, it in options.items() if it is not None and name not in ("progress", "start")}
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
