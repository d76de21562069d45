"""What the verbs give."""

import reprlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, NamedTuple, TypeAlias

from . import _core
from ._options import Settings
from ._problem import Problem, S

Stop: TypeAlias = Literal["budget", "time", "range", "interrupted"]

_MOST_PARTS = 12


@dataclass(frozen=True)
class Stats:
    """The work of a search, which is the same for the same seed on any machine."""

    steps: int
    restarts: int
    checked: int
    nodes: int
    clauses: int
    tries: int


class Improvement(NamedTuple):
    """A solution that was better than all before it: its value, and the time and the work until then."""

    best: Any
    seconds: float
    stats: Stats | None = None

    def _fingerprint(self) -> object:
        """An experiment that starts from an answer goes on in another process, where the times differ."""
        return self.best, self.stats


@dataclass(frozen=True)
class Figure:
    """An estimate. A `mean` past the range of a float is infinite, but `log10` is not.

    Unless it is `trustworthy`, a branch that no probe met may hold any number more, and only `at_least` is known, with
    about 95% confidence. `relative_error` is 0 only for an exact number.
    """

    mean: float
    log10: float
    relative_error: float
    trustworthy: bool
    at_least: float


@dataclass(frozen=True)
class Estimate:
    """The sizes of a tree: its checked nodes, its promising nodes and its solutions."""

    probes: int
    checked: Figure
    nodes: Figure | None
    solutions: Figure | None


@dataclass(eq=False, repr=False)
class Answer(Generic[S]):
    """The result of `solve`, `count` or `estimate`.

    `status` is "solved", "none" for a proof that there is no solution, "complete" for a count or an estimate, or
    "unknown" if the limit in `stop` came first. With an objective, `best` is the solution's value, and no solution is
    better than `bound`, which is `None` where a model's objective has no bound. `gap` is their distance, as a
    fraction of `best`, and `improvements` has each better solution on the way.
    `changes` counts the values of a start that the solution lacks, and `broken` names the preferences that it does not
    meet. `reason` says why there is no solution, or what a model needs for its answer to be settled.
    """

    status: Literal["solved", "none", "complete", "unknown"]
    method: str
    stats: Stats
    solution: S | None = None
    count: int | None = None
    estimate: Estimate | None = None
    best: Any = None
    bound: Any = None
    optimal: bool | None = None
    stop: Stop | None = None
    reason: str | None = None
    gap: float | None = None
    changes: int | None = None
    broken: list[str] = field(default_factory=list)
    improvements: list[Improvement] = field(default_factory=list)
    _problem: Problem[S] | None = None
    _is_maximized: bool | None = None
    _is_enough: bool = False

    @classmethod
    def _of(cls, reply: "_core.Reply", problem: Problem[S]) -> "Answer[S]":
        answer = cls(
            "none",
            reply["method"],
            Stats(**reply["stats"]),
            stop=reply["stop"],
            reason=reply["reason"],
            changes=reply["changes"],
            broken=reply["broken"],
            improvements=[Improvement(problem._value(it[0]), it[1], Stats(**it[2])) for it in reply["improvements"]],
            _problem=problem,
            _is_maximized=reply["is_maximised"],
            _is_enough=not reply["is_cut"],
        )
        if reply["stop"] or reply["value"] is not None:
            answer.status = "unknown" if reply["stop"] else "solved"
        if reply["bounds"]:
            best, bound, answer.gap, answer.optimal = reply["bounds"]
            answer.best, answer.bound = problem._value(best), None if bound is None else problem._value(bound)
        return answer

    @classmethod
    def _solved(cls, reply: "_core.Reply", problem: Problem[S]) -> "Answer[S]":
        answer = cls._of(reply, problem)
        if reply["value"] is not None:
            answer.solution = problem._dress(reply["value"])
        return answer

    def __repr__(self) -> str:
        hidden = ["stats", "improvements", "_problem", "_is_maximized", "_is_enough", *["broken"] * (not self.broken)]
        shown = {name: value for name, value in vars(self).items() if value is not None and name not in hidden}
        brief = reprlib.Repr()
        brief.maxother = brief.maxstring = 400
        if self.count is not None and self.count.bit_length() > 4096:
            shown["count"] = f"{self.count.bit_length()} bits"
        return f"Answer({', '.join(f'{name}={brief.repr(value)}' for name, value in shown.items())})"

    def __getstate__(self) -> dict[str, Any]:
        """A problem may hold functions, so it stays behind."""
        return vars(self) | {"_problem": None}

    def svg(self) -> str | None:
        """The picture of a board, a graph or a grid, as the command draws it."""
        return None if self._problem is None or self.solution is None else self._problem._svg(self.solution)

    def _repr_svg_(self) -> str | None:
        try:
            return self.svg()
        except ValueError:  # It is too large to draw, and the notebook shows the text.
            return None


class Solutions(Iterator[S]):
    """A lazy iterator over checked solutions. If a limit ends it, `stop` says which."""

    def __init__(self, problem: Problem[S], settings: Settings) -> None:
        self._problem, self._settings, self._native = problem, settings, problem._native()
        self._listing = self._native.list(settings)
        self._taken, self._is_over = 0, False
        self.stop: str | None = None

    def __next__(self) -> S:
        if not self._is_over:
            self._is_over = True  # It stays so after an exception.
            with self._settings.showing():
                raw, self.stop = self._replay() if self._listing.is_inherited() else self._listing.next()
            if raw is not None:
                self._taken, self._is_over = self._taken + 1, False
                return self._problem._dress(raw)
        raise StopIteration

    def _replay(self) -> tuple[Any, str | None]:
        """A fork leaves the search's thread behind, so the child searches up to the same place itself."""
        self._listing = self._native.list(self._settings)
        for _ in range(self._taken):
            self._listing.next()
        return self._listing.next()


class Samples(list[S]):
    """Independent random solutions. `uniform` is "exact" or "approximate". If a limit came first, `stop` says which."""

    def __init__(self, solutions: Iterable[S] = (), uniform: str = "exact", stop: Stop | None = None) -> None:
        super().__init__(solutions)
        self.uniform, self.stop = uniform, stop


class Alternatives(list[Answer[S]]):
    """Answers whose solutions differ, the best first. If a limit left too few, `stop` says which."""

    def __init__(self, answers: Iterable[Answer[S]] = (), stop: Stop | None = None) -> None:
        super().__init__(answers)
        self.stop = stop


@dataclass(frozen=True)
class Explanation:
    """Why a model has no solution. It prints as a list for people.

    `conflict` has the names of constraints that cannot hold together, and `minimal` says that none can be left out.
    `places` has the file and line of each, and `parts` the indices where only some entries of an array are to blame.
    `status` is "none", or "solved" if there is a solution after all, or "unknown". `stop` is the limit that cut it.
    """

    status: Literal["solved", "none", "unknown"]
    conflict: list[str]
    minimal: bool
    places: dict[str, str]
    parts: dict[str, list[str]]
    stop: Stop | None

    @classmethod
    def _of(
        cls, is_solved: bool | None, culprits: list[tuple[str, str, list[str]]], minimal: bool, stop: Stop | None
    ) -> "Explanation":
        places, parts = {name: place for name, place, _ in culprits}, {name: it for name, _, it in culprits if it}
        return cls(
            "unknown" if is_solved is None else "solved" if is_solved else "none",
            [*places],
            minimal,
            places,
            parts,
            stop,
        )

    def __str__(self) -> str:
        if self.status != "none":
            return (
                "The model has a solution." if self.status == "solved" else "A limit came before there was an answer."
            )
        if not self.conflict:
            return "The domains alone leave no solution."
        doubt = "" if self.minimal else ", and perhaps not all are needed"
        lines = [f"These cannot hold together{doubt}:" if len(self.conflict) > 1 else "This cannot hold:"]
        for name in self.conflict:
            parts = self.parts.get(name, [])
            entries = "".join(f" [{part}]" for part in parts[:_MOST_PARTS])
            entries += f" and {len(parts) - _MOST_PARTS} more" * (len(parts) > _MOST_PARTS)
            lines.append(f"  {name}{entries} ({self.places[name]})")
        return "\n".join(lines)


@dataclass(frozen=True)
class Comparison:
    """Seeded runs of every method, as rows for `pandas.DataFrame`, and why any method was `refused`.

    `count` is the number of solutions, if a few seconds were enough for it.
    """

    runs: list[dict[str, Any]] = field(repr=False)
    refused: dict[str, str]
    count: int | None = None

    def __repr__(self) -> str:
        return f"Comparison({len(self.runs)} runs of {', '.join(dict.fromkeys(run['method'] for run in self.runs))})"
