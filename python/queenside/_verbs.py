"""The verbs, over any problem. Each takes the `Options` as keywords, and releases the interpreter's lock."""

from __future__ import annotations

from decimal import Decimal
from typing import TYPE_CHECKING, Any

from . import _core
from ._answers import Answer, Comparison, Estimate, Figure, Samples, Solutions
from ._options import Options, Settings
from ._problem import Problem, S, in_range

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _settings(problem: Problem[S], options: Options) -> Settings:
    if not isinstance(problem, Problem):
        raise TypeError(f"a verb takes a problem such as Queens(8), and not {type(problem).__name__}")
    return Settings(options)


def _integer(digits: str) -> int:
    """Unlike a string, a decimal of any length becomes an integer."""
    return int(Decimal(digits))


def solve(problem: Problem[S], **options: Unpack[Options]) -> Answer[S]:
    """One checked solution, or the best where there is an objective."""
    with _settings(problem, options).showing() as settings:
        reply = problem._native().solve(settings)
    answer = Answer._of(reply, problem)
    if reply["value"] is not None:
        answer.solution = problem._dress(reply["value"])
    return answer


def count(problem: Problem[S], **options: Unpack[Options]) -> Answer[S]:
    """The exact number of solutions, or of optimal ones, in `count`."""
    with _settings(problem, options).showing() as settings:
        reply = problem._native().count(settings)
    answer = Answer._of(reply, problem)
    if not answer.stop:
        answer.status, answer.count = "complete", _integer(reply["value"] or "0")
    return answer


@in_range
def estimate(
    problem: Problem[S], *, probes: int | None = None, width: int | None = None, **options: Unpack[Options]
) -> Answer[S]:
    """The size of the search tree and its solutions, in `estimate`. A probe keeps `width` nodes of each level."""
    with _settings(problem, options).showing() as settings:
        reply = problem._native().estimate(settings, probes, width)
    answer = Answer._of(reply, problem)
    if reply["value"]:
        made, checked, *others = reply["value"]
        answer.status = "complete"
        answer.estimate = Estimate(made, Figure(*checked), *(figure and Figure(*figure) for figure in others))
    return answer


def solutions(problem: Problem[S], **options: Unpack[Options]) -> Solutions[S]:
    """Every solution, or every optimal one, each found as it is asked for."""
    return Solutions(problem, _settings(problem, options))


@in_range
def sample(problem: Problem[S], k: int = 1, **options: Unpack[Options]) -> Samples[S]:
    """A list of `k` independent random solutions. It is empty if there is no solution."""
    with _settings(problem, options).showing() as settings:
        reply = problem._native().sample(settings, k)
    drawn, is_exact = reply["value"] or ([], True)
    return Samples(map(problem._dress, drawn), "exact" if is_exact else "approximate", reply["stop"])


@in_range
def compare(problem: Problem[Any], *, runs: int = _core.RUNS, **options: Unpack[Options]) -> Comparison:
    """Seeded runs of every method that the problem has. Answers that contradict each other are an error."""
    with _settings(problem, options).showing() as settings:
        entrants, counted = problem._native().compare(settings, runs)
    rows = []
    for method, _, attempts in entrants:
        for run, (reply, seconds) in enumerate(attempts, 1):
            answer = Answer._of(reply, problem)
            outcome = dict(status=answer.status, seconds=seconds, best=answer.best, optimal=answer.optimal)
            rows.append(dict(method=method, run=run, **outcome, **reply["stats"]))
    return Comparison(
        rows, {method: refusal for method, refusal, _ in entrants if refusal}, _integer(counted) if counted else None
    )


@in_range
def verify(problem: Problem[S], solution: S) -> None:
    """Raises a `ValueError` with the first violation of a solution from anywhere."""
    _settings(problem, {})
    problem._verify(solution)
