"""The verbs, over any problem. Each takes the `Options` as keywords, and releases the interpreter's lock."""

from __future__ import annotations

from collections.abc import Callable
from decimal import Decimal
from typing import TYPE_CHECKING, Any, TypeVar

from . import _core
from ._answers import Alternatives, Answer, Comparison, Estimate, Explanation, Figure, Samples, Solutions
from ._options import Aims, Options, Settings
from ._problem import Problem, S, in_range
from ._stories import Trace, Tree

if TYPE_CHECKING:
    from typing_extensions import Unpack

T = TypeVar("T")


def _settings(problem: Problem[S], options: Options, known: type = Options) -> Settings:
    if not isinstance(problem, Problem):
        raise TypeError(f"a verb takes a problem such as Queens(8), and not {type(problem).__name__}")
    return Settings(options, known)


def _integer(digits: str) -> int:
    """Unlike a string, a decimal of any length becomes an integer."""
    return int(Decimal(digits))


def _kept(result: T | None, error: BaseException | None) -> T:
    """The result, unless an exception has ended the search. That carries it as its `answer`."""
    if error is not None:
        vars(error)["answer"] = result
        raise error
    assert result is not None
    return result


def _started(problem: Problem[S], options: Aims) -> _core.Problem:
    if (start := options.get("start")) is None:
        return problem._native()
    if isinstance(start, Answer) and start.solution is None:
        raise ValueError(f"the start is an answer without a solution, whose status is {start.status!r}")
    return problem._native().starting(problem._as_start(start.solution if isinstance(start, Answer) else start))


@in_range
def solve(
    problem: Problem[S], *, on_solution: Callable[[Answer[S]], object] | None = None, **options: Unpack[Aims]
) -> Answer[S]:
    """One checked solution, or the best where there is an objective.

    `on_solution` gets an answer for each better one, and ends the search if it returns something true. Its exceptions
    reach the caller, and they and the `KeyboardInterrupt` of Ctrl-C have the best so far as their `answer`.
    """
    with _settings(problem, options, Aims).showing() as settings:
        if on_solution is not None:
            if not callable(on_solution):
                raise TypeError(f"on_solution is a function, and not {on_solution!r}")
            settings.on_solution = lambda reply: on_solution(Answer._solved(reply, problem))
        reply, error = _started(problem, options).solve(settings)
    answer = _kept(None if reply is None else Answer._solved(reply, problem), error)
    if answer.status == "none" and problem._IS_EXPLAINED and options.get("max_changes") is None:
        answer.reason = f"{answer.reason}; queenside.explain(model) names constraints that conflict"
    return answer


@in_range
def alternatives(problem: Problem[S], k: int, *, apart: int = 1, **options: Unpack[Aims]) -> Alternatives[S]:
    """Up to `k` good answers, of which each two differ in at least `apart` values. The limits are for them all.

    There are fewer if no further solution is that far from them all, or if a limit comes first.
    """
    with _settings(problem, options, Aims).showing() as settings:
        found, error = _started(problem, options).alternatives(settings, k, apart)
    return _kept(found and Alternatives((Answer._solved(reply, problem) for reply in found[0]), found[1]), error)


def explain(problem: Problem[Any], **options: Unpack[Options]) -> Explanation:
    """Constraints of a model that cannot hold together, of which none can be left out.

    A limit leaves the smallest set so far, which after Ctrl-C is the `answer` of the `KeyboardInterrupt`.
    """
    with _settings(problem, options).showing() as settings:
        found, error = problem._native().explain(settings)
    return _kept(found and Explanation._of(*found), error)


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
def tree(problem: Problem[Any], *, depth: int | None = None, first: bool = False, **options: Unpack[Options]) -> Tree:
    """The search tree with its pruned nodes and its solutions: the textbook's, unless `method` names another.

    It has at most 200,000 nodes. `depth` shows only so many levels, and `first` ends at the first solution.
    """
    with _settings(problem, options).showing() as settings:
        return Tree(problem._native().tree(settings, depth, first))


@in_range
def trace(problem: Problem[S], *, limit: int = 20_000, **options: Unpack[Aims]) -> Trace[S]:
    """Solves, and keeps each step with its reason and its picture. Past `limit` steps it ends as at a budget.

    The methods "textbook", "backtrack", "min-conflicts", "repair" and "anneal" take steps.
    """
    with _settings(problem, options, Aims).showing() as settings:
        reply, steps = _started(problem, options).trace(settings, limit)
    return Trace(problem, Answer._solved(reply, problem), steps)


@in_range
def verify(problem: Problem[S], solution: S) -> None:
    """Raises a `ValueError` with the first violation of a solution from anywhere."""
    _settings(problem, {})
    problem._verify(solution)
