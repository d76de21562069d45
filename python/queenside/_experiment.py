"""Seeded experiments over a function of your own."""

import math
import numbers
import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

from . import _core
from ._answers import Answer
from ._problem import in_range


@dataclass(frozen=True)
class Study:
    """A finished experiment. `runs` and `summary` are rows for `pandas.DataFrame`, and `report` is its page."""

    runs: list[dict[str, Any]] = field(repr=False)
    summary: list[dict[str, Any]] = field(repr=False)
    report: Path


def _record(result: Any) -> object:
    """A run's status and work, and its other numbers."""
    if isinstance(result, Answer):
        measures = {name: getattr(result, name) for name in ("best", "bound", "count")}
        if measures["count"] and measures["count"] > sys.float_info.max:
            measures["log10_count"] = math.log10(measures.pop("count"))
        return (result.stop or result.status, result.stats), [
            (name, float(it)) for name, it in measures.items() if it is not None
        ]
    measures = result if isinstance(result, Mapping) else {"value": result}  # type: ignore[assignment]
    if not all(isinstance(it, numbers.Number) for it in measures.values()):
        raise TypeError(
            f"an experiment's function gives an Answer, a number or a dictionary of numbers, and not {result!r}"
        )
    return None, [(name, float(it)) for name, it in measures.items()]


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
) -> Study:
    """Calls `function(**cell, seed=...)` `runs` times in each cell of `grid`, and writes the report into `folder`.

    The function gives an `Answer`, a number, or a dictionary of numbers. The folder keeps each finished run, so the
    same call goes on after an interruption. It knows values as they print, and cannot tell if the function changes.
    """
    values = {key: list(own) for key, own in (grid or {}).items()}
    known = {key: {str(value): value for value in own} for key, own in values.items()}

    def run(cell: list[str], seed: int) -> object:
        return _record(function(**{key: known[key][text] for key, text in zip(known, cell, strict=True)}, seed=seed))

    def rows(columns: "_core.Columns") -> list[dict[str, Any]]:
        typed = [
            [text and (known[key][text] if key in known else _plain(text)) for text in texts] for key, texts in columns
        ]
        return [dict(zip(dict(columns), row, strict=True)) for row in zip(*typed, strict=True)]

    factors = [(key, [str(value) for value in own]) for key, own in values.items()]
    each, summary = _core.experiment(run, name, factors, runs, seed, folder)
    return Study(rows(each), rows(summary), Path(folder, "report.html"))
