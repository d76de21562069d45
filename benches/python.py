"""The Python package beside python-constraint and the command. It needs `pip install . python-constraint2`."""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import constraint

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
    "Queens(1_000_000)": lambda: seconds(lambda: qs.solve(qs.Queens(1_000_000), threads=1).status == "solved"),
    "the same within the command": seconds_of_command,
}

if __name__ == "__main__":
    rounds = [[job() for job in JOBS.values()] for _ in range(3)]
    for name, times in zip(JOBS, zip(*rounds, strict=True), strict=True):
        print(f"{name}: {statistics.median(times):.4f} s ({min(times):.4f}-{max(times):.4f})")
