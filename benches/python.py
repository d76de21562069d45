"""The Python package beside python-constraint and the command. It needs `pip install . python-constraint2`."""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import constraint
import numpy

import queenside as qs


def queens(n: int) -> tuple[qs.Model, Sequence[qs.Expression]]:
    model = qs.Model()
    columns = model.int_vars(n, 0, n - 1)
    model.add(qs.all_different(column + slope * row for row, column in enumerate(columns)) for slope in (0, 1, -1))
    return model, columns


def solve_with_rules(n: int) -> bool:
    model, columns = queens(n)
    model.add(columns[row] < columns[row + 1] for row in range(0, 2000, 2))
    return qs.solve(model, threads=1).status == "solved"


def queens_in_arrays(n: int) -> qs.Model:
    model = qs.Model()
    columns = model.int_vars((n,), 0, n - 1)
    model.add(qs.all_different(columns + slope * numpy.arange(n)) for slope in (0, 1, -1))
    return model


def assignment(n: int) -> qs.Model:
    model = qs.Model()
    takes = model.bool_vars((n, n))
    model.add(takes.sum(axis=0) == 1, takes.sum(axis=1) == 1)
    model.minimize((takes * numpy.random.default_rng(0).integers(100, size=(n, n))).sum())
    return model


def rota() -> tuple[qs.Model, qs.Array]:
    """Sixty staff for 28 days of three shifts, with a cost for each."""
    model = qs.Model()
    works = model.bool_vars((60, 28, 3))
    for person, own in enumerate(works):
        days = own.sum(axis=1)
        model.add(days <= 1, name=f"one shift a day for {person}")
        model.add(days.sum() <= 18, name=f"hours of {person}")
        model.add(numpy.lib.stride_tricks.sliding_window_view(days, 6).sum(axis=1) <= 5, name=f"rest of {person}")
        model.add(own[:-1, 2].implies(~own[1:, 0]), name=f"nights of {person}")
    model.add(works.sum(axis=0) >= [14, 14, 8], name=[f"cover on {day}" for day in range(28)])
    model.minimize((works * numpy.random.default_rng(0).integers(20, size=works.shape)).sum())
    return model, works


def seconds_to_mend() -> float:
    model, works = rota()
    plan = qs.solve(model, threads=1)
    model.add(~works[3, 5:15], ~works[7, 10:20])
    return seconds(lambda: qs.solve(model, start=plan, fewest_changes=True, threads=1).optimal is True)


def seconds_to_explain(staff: int, days: slice) -> float:
    model, works = rota()
    model.add(~works[:staff, days], name=[f"leave of {person}" for person in range(staff)])
    return seconds(lambda: qs.explain(model, threads=1).minimal)


def count_by_python_constraint(n: int) -> int:
    problem = constraint.Problem()
    problem.addVariables(range(n), range(n))
    for a in range(n):
        for b in range(a):
            problem.addConstraint(lambda x, y, gap=a - b: abs(x - y) not in (0, gap), (a, b))
    return len(problem.getSolutions())


def seconds(work: Callable[[], bool]) -> float:
    started = time.perf_counter()
    if not work():
        sys.exit("a wrong answer")
    return time.perf_counter() - started


def seconds_of_command() -> float:
    words = [Path(sys.executable).with_name("queenside"), "solve", "queens", "1e6", "--threads", "1", "--json"]
    return float(json.loads(subprocess.check_output(words, stderr=subprocess.DEVNULL))["seconds"])


JOBS: dict[str, Callable[[], float]] = {
    "count 10 queens, python-constraint": lambda: seconds(lambda: count_by_python_constraint(10) == 724),
    "count 10 queens, as a model": lambda: seconds(lambda: qs.count(queens(10)[0], threads=1).count == 724),
    "build and solve 100,000 queens with 1,000 rules": lambda: seconds(lambda: solve_with_rules(100_000)),
    "the same for a million": lambda: seconds(lambda: solve_with_rules(1_000_000)),
    "build a million queens in arrays": lambda: seconds(lambda: bool(queens_in_arrays(1_000_000))),
    "build an assignment of 1,000 by 1,000": lambda: seconds(lambda: bool(assignment(1000))),
    "plan the rota": lambda: seconds(lambda: qs.solve(rota()[0], threads=1).optimal is True),
    "mend it with the fewest changes": seconds_to_mend,
    "explain a day without 25 staff": lambda: seconds_to_explain(25, slice(12, 13)),
    "explain a month without 5": lambda: seconds_to_explain(5, slice(None)),
    "Queens(1_000_000)": lambda: seconds(lambda: qs.solve(qs.Queens(1_000_000), threads=1).status == "solved"),
    "the same within the command": seconds_of_command,
}

if __name__ == "__main__":
    rounds = [[job() for job in JOBS.values()] for _ in range(3)]
    for name, times in zip(JOBS, zip(*rounds, strict=True), strict=True):
        print(f"{name}: {statistics.median(times):.4f} s ({min(times):.4f}-{max(times):.4f})")
