"""Seeded experiments over a function of your own."""

import contextlib
import itertools
import math
import numbers
import re
import sys
import time
import uuid
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

from . import _core
from ._answers import Answer, Improvement, Stats
from ._fingerprint import Opaque, fingerprint
from ._opened import Watch
from ._problem import in_range


@dataclass(frozen=True)
class Study:
    """A finished experiment. `runs`, `summary` and `ranking` are rows for `pandas.DataFrame`, and `report` is its page.

    It prints as the command's tables, and a notebook shows its main `chart`, which is SVG.
    """

    runs: list[dict[str, Any]] = field(repr=False)
    summary: list[dict[str, Any]] = field(repr=False)
    report: Path
    ranking: list[dict[str, Any]] = field(default_factory=list, repr=False)
    chart: str | None = field(default=None, repr=False)
    _text: str = field(default="", repr=False)

    def __str__(self) -> str:
        return self._text

    def _repr_svg_(self) -> str | None:
        return self.chart


@dataclass(frozen=True)
class Plan:
    """What the native half takes of the keywords."""

    name: str
    runs: int
    seed: int
    x: str | None
    settings: list[str] | None
    known: list[tuple[str, float]]
    target: float
    labels: list[tuple[str, str]]
    units: list[tuple[str, str]]


@dataclass(frozen=True)
class Run:
    """One call of the function, as the native half takes it."""

    answer: tuple[str, Stats] | None
    is_cut: bool
    numbers: list[tuple[str, float]]
    objective: tuple[bool, float | None] | None
    improvements: list[tuple[float, float, Stats | None]]
    seconds: float
    read: list[str]
    wrote: list[str]
    probed: list[str]
    consulted: list[str]
    has_unknown_inputs: bool


# Whether a function maximises, and the name of the number.
Goal: TypeAlias = tuple[bool, str] | None


def _call(function: Callable[..., object], cell: Mapping[str, object], seed: int, watch: Watch, goal: Goal) -> Run:
    with watch.run(seed) as opened:
        began = time.perf_counter()
        result = function(**cell, seed=seed)
        seconds = time.perf_counter() - began
    answer, is_cut, finds = None, False, []
    if isinstance(result, Answer):
        answer, is_cut = (result.stop or result.status, result.stats), result.optimal is False and not result._is_enough
        if not goal and result._is_maximized is not None:
            goal = result._is_maximized, "best"
        finds = result.improvements if goal and goal[1] == "best" else []
    elif goal and isinstance(result, Mapping):
        finds = [Improvement(*find) for find in result.get("improvements", ())]
        result = {name: value for name, value in result.items() if name != "improvements"}
    own = _numbers(result)
    if goal and goal[1] not in dict(own) and not (answer and goal[1] in ("best", "bound")):
        raise ValueError(f"the function gave no number {goal[1]!r}; give nan for a run without a solution")
    objective = goal and (goal[0], dict(own).get(goal[1]))
    steps = [(float(best), float(time), stats) for best, time, stats in finds]
    read, wrote, probed, consulted = map(sorted, (opened.read, opened.wrote, opened.probed, opened.consulted))
    return Run(answer, is_cut, own, objective, steps, seconds, read, wrote, probed, consulted, bool(opened.unknown))


def _numbers(result: object) -> list[tuple[str, float]]:
    import numpy

    measures: dict[str, Any]
    if isinstance(result, Answer):
        measures = {name: it for name in ("best", "bound", "count") if (it := getattr(result, name)) is not None}
        if measures.get("count", 0) > sys.float_info.max:
            measures["log10_count"] = math.log10(measures.pop("count"))
    else:
        measures = dict(result) if isinstance(result, Mapping) else {"value": result}
    if not all(isinstance(it, numbers.Number | numpy.bool_) for it in measures.values()):
        raise TypeError(
            f"an experiment's function gives an Answer, a number or a dictionary of numbers, and not {result!r}"
        )
    return [(name, float(it)) for name, it in measures.items()]


# A key of the grid with the name of a value, or `None` for the function.
Part: TypeAlias = tuple[str, str] | None

# What an experiment's own runs changed, as in a cache or a counter, is no reason to do them again. For each folder,
# this has the fingerprints that its last call left, with those under which that call began, and the watch on its runs.
_LEFT: dict[Path, tuple[dict[tuple[Part, bytes], str], Watch]] = {}


@contextlib.contextmanager
def _fingerprints(parts: Mapping[Part, object], folder: Path, watch: Watch) -> Iterator[dict[Part, str]]:
    """A part that has none gets a random one, so that nothing is reused."""
    left, earlier = _LEFT.get(folder, ({}, watch))
    # A cache may hold what those runs saw, so it counts by its content once that has changed.
    left, known = left if watch.continues(earlier) else {}, {}
    for part, value in parts.items():
        try:
            digest = fingerprint(value)
            known[part] = left.get((part, digest), digest.hex())
        except Opaque as cause:
            warnings.warn(f"a later call will do these runs again, since {cause} has no fingerprint", stacklevel=5)
    try:
        yield {part: known.get(part) or uuid.uuid4().hex for part in parts}
    finally:
        left = {}
        _LEFT[folder] = left, watch
        for part, mark in known.items():
            with contextlib.suppress(Opaque):
                left[part, fingerprint(parts[part])] = mark


def _printed(value: object) -> str:
    """A value as it prints, without what differs between processes."""
    if isinstance(value, set | frozenset) and value:
        return f"{{{', '.join(sorted(map(repr, value)))}}}"
    return value if type(value) is str else re.sub(r" at 0x[0-9A-Fa-f]+", "", str(value))


def _names(values: list[object]) -> list[str]:
    """What the folder calls them. Those that print alike, as two graphs may, are numbered."""
    names, seen = [], Counter[str]()
    for value in values:
        seen[name := _printed(value)] += 1
        is_own_name = seen[name] == 1 or isinstance(value, str | numbers.Number)
        names.append(name if is_own_name else f"{name} #{seen[name]}")
    return names


def _known(known: Mapping[Any, float], named: Mapping[str, Mapping[str, object]]) -> list[tuple[str, float]]:
    """Each known value under the folder's name for its instance."""
    if not hasattr(known, "items"):
        raise TypeError(f"known maps values of the grid to their best values, and is no {type(known).__name__}")
    names = {id(value): name for own in named.values() for name, value in own.items()}
    return [(names.get(id(instance)) or _printed(instance), float(best)) for instance, best in known.items()]


def _rows(columns: "_core.Columns", cells: Iterable[tuple[object, ...]]) -> list[dict[str, Any]]:
    """A table begins with the grid's columns, which get the values themselves."""
    names, lines = [name for name, _ in columns], zip(*(texts for _, texts in columns), strict=True)
    return [
        dict(zip(names, [*cell, *(text and _plain(text) for text in line[len(cell) :])], strict=True))
        for cell, line in zip(cells, lines, strict=True)
    ]


def _ranked(values: Mapping[str, object] | None, text: str) -> object:
    """An entry of the ranking, which for a key is the value itself."""
    return {"true": True, "false": False, **(values or {})}.get(text, _plain(text))


def _plain(text: str) -> int | float | str:
    for kind in (int, float):
        try:
            return kind(text)
        except ValueError:
            pass
    return text


@in_range
def experiment(
    function: Callable[..., object],
    *,
    folder: str | PathLike[str],
    grid: Mapping[str, Iterable[object]] | None = None,
    runs: int = 10,
    seed: int = 0,
    name: str = "Experiment",
    x: str | None = None,
    settings: Iterable[str] | None = None,
    minimize: str | None = None,
    maximize: str | None = None,
    known: Mapping[Any, float] | None = None,
    target: float = 0.0,
    labels: Mapping[str, str] | None = None,
    units: Mapping[str, str] | None = None,
) -> Study:
    """Calls `function(**cell, seed=...)` `runs` times in each cell of `grid`, and writes the report into `folder`.

    The function gives an `Answer`, a number, or a dictionary of numbers. The folder keeps each finished run, so the
    same call goes on after an interruption. Runs are done again if the function, anything that it uses, or the content
    of their values has changed, and always if they start a process. A key that has the name of a column, such as
    `nodes`, becomes `grid.nodes` in the rows.

    `settings` are the keys that set the solver, and are ranked; the others make the instance. For a solver of your own,
    `minimize` or `maximize` names its objective among the numbers, and the dictionary may have `improvements`: values
    with their seconds. `known` has best values from elsewhere, by the grid's values, and a run within the gap `target`
    of the best has reached it. `x` is the key on the charts' x axis, and `labels` and `units` name the axes.
    """
    if minimize is not None and maximize is not None:
        raise ValueError("an experiment has one objective: give minimize or maximize")
    goal = (False, minimize) if minimize is not None else None if maximize is None else (True, maximize)
    keys = None if settings is None else [settings] if isinstance(settings, str) else [*settings]
    values = {key: list(own) for key, own in (grid or {}).items()}
    if "seed" in values:
        raise ValueError("the grid cannot have a key 'seed': the function gets each run's own under that name")
    names = {key: _names(own) for key, own in values.items()}
    named = {key: dict(zip(names[key], own, strict=True)) for key, own in values.items()}
    best = _known({} if known is None else known, named)
    plan = Plan(name, runs, seed, x, keys, best, target, [*(labels or {}).items()], [*(units or {}).items()])
    parts: dict[Part, object] = {(key, text): value for key in named for text, value in named[key].items()}
    place, has_warned = Path(folder).absolute(), False
    with contextlib.closing(Watch()) as watch, _fingerprints({None: function, **parts}, place, watch) as marks:
        factors = [(key, [(text, marks[key, text]) for text in texts]) for key, texts in names.items()]
        # What a record keeps depends on the goal too.
        mark, consulted = marks[None] + (repr(goal) if goal else ""), list(watch.settings.items())
        with contextlib.closing(_core.Experiment(plan, mark, factors, consulted, place)) as runner:
            while order := runner.next():
                cell = {key: named[key][text] for key, text in zip(named, order[0], strict=True)}
                runner.record(_call(function, cell, order[1], watch, goal))
                if watch.unknown and not has_warned:
                    has_warned = True
                    warnings.warn(f"a later call will do these runs again, since {watch.unknown}", stacklevel=3)
            each, summary, ranking, chart, text = runner.results()
    cells = list(itertools.product(*values.values()))
    repeated = (cell for cell in cells for _ in range(runs))
    ranked = [
        {name: _ranked(named.get(name.removeprefix("grid.")), texts[place] or "") for name, texts in ranking}
        for place in range(len(ranking[0][1]))
    ]
    return Study(_rows(each, repeated), _rows(summary, cells), Path(folder, "report.html"), ranked, chart, text)
