"""Starts, preferences, explanations, listeners and alternatives."""

import itertools
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import networkx
import numpy
import pandas
import pytest

import queenside as qs

ROOT = Path(__file__).parents[2]


def rota():
    model = qs.Model()
    works = model.bool_vars((8, 7))
    model.add(works.sum(axis=0) == 4, name="cover")
    model.add(works.sum(axis=1) <= 5, name="hours")
    return model, works


def layout():
    model = qs.Model()
    x = model.int_vars((60,), 0, 59)
    model.add(qs.all_different(x))
    model.minimize(abs(x - x[numpy.arange(60) * 7 % 60]).sum() + abs(x - numpy.roll(x, 11)).sum())
    return model, x


def test_a_plan_is_mended_from_a_solution_or_a_mapping():
    model, works = rota()
    old = qs.solve(model).solution
    model.add(~works[old[works][:, 2].argmax(), 2], model.int_var(0, 3) > 1)
    for start in (old, {works: old[works]}, dict(zip(works.ravel(), old[works].flat, strict=True))):
        new = qs.solve(model, start=start, fewest_changes=True)
        assert (new.changes, (new.solution[works] != old[works]).sum(), new.optimal) == (2, 2, True)
    assert qs.solve(model, start=old, max_changes=1).reason == "no solution is within 1 change of the start"
    assert qs.solve(model, start={works[0]: [1, 1, 0, 0, 0, 1, 1]}).changes == 0
    with pytest.raises(ValueError, match="another model"):
        qs.solve(rota()[0], start=old)
    with pytest.raises(TypeError, match="an expression"):
        qs.solve(model, start={works.sum(): 28})


def test_a_start_may_have_gaps():
    model = qs.Model()
    x = model.int_vars((3,), 0, 2)
    model.add(qs.all_different(x))
    masked, series = numpy.ma.array([2, 2, 1], mask=[0, 1, 0]), pandas.Series([2, None, 1])
    for values in ([2, None, 1], masked, series, series.astype("Int64")):
        answer = qs.solve(model, start={x: values})
        assert (answer.solution[x].tolist(), answer.changes) == ([2, 0, 1], 0)


def test_each_row_may_have_a_name():
    model, works = rota()
    model.prefer(~works[:2, :2], weight=[[1, 2], [3, 4]], name=["Ada", "Bea"])
    model.add(works[:2, 1], name=["Ada's turn", "Bea's turn"])
    answer = qs.solve(model)
    assert (answer.best, answer.broken) == (6, ["Ada[1]", "Bea[1]"])
    model.add(~works[1, 1], name="ill")
    assert qs.explain(model).conflict == ["Bea's turn", "ill"]
    with pytest.raises(ValueError, match="1 names are given for 8"):
        model.add(works[:, 0], name=["Ada"])


def test_the_built_in_problems_start_from_their_own_solutions():
    board = qs.solve(qs.Queens(300)).solution
    assert 2 <= qs.solve(qs.Queens(300, blocked=[(0, board[0])]), start=board).changes < 30
    with pytest.raises(ValueError, match="a whole board of 4"):
        qs.solve(qs.Queens(8), start=[1, 3, 0, 2])
    ring = networkx.cycle_graph("abcdef")
    assert qs.solve(qs.Coloring(ring, 5), start={"a": 4, "b": 4, "d": 2}).solution["d"] == 2
    assert qs.solve(qs.Hamilton(ring), start=[*"abdcef"]).changes == 2
    with pytest.raises(ValueError, match="take a start"):
        qs.solve(qs.LatinSquare(3), start=[[0, 1, 2]])


def test_broken_preferences_are_named_with_their_indices():
    model, works = rota()
    model.prefer(~works[:5, 0], weight=[5, 4, 1, 4, 3], name="off")
    model.prefer(works[0, 1] > 1, weight=7)
    line = sys._getframe().f_lineno - 1
    answer = qs.solve(model)
    assert (answer.best, answer.broken) == (8, ["off[2]", f"preference 2, from line {line}"])
    model.maximize(works.sum())
    assert qs.solve(model).best == 28 - 8


def test_a_conflict_has_names_places_and_parts():
    model, works = rota()
    assert (qs.explain(model).status, qs.explain(model).conflict) == ("solved", [])
    model.add(~works[:4, 3], name="leave")
    model.add(~works[7, 2:5], name="ill")
    found = qs.explain(model)
    assert (found.conflict, found.minimal, found.parts) == (
        ["cover", "leave", "ill"],
        True,
        dict(cover=["3"], ill=["1"]),
    )
    assert found.places["ill"].startswith("test_planning.py:") and "cover [3]" in str(found)
    assert "explain(model)" in qs.solve(model).reason


def test_a_listener_runs_on_the_callers_thread_and_may_stop_the_search():
    (model, _), seen = layout(), []
    last = qs.solve(model, on_solution=lambda it: seen.append((it.best, threading.get_ident())) or len(seen) == 3)
    values, threads = zip(*seen, strict=True)
    assert values[0] > values[1] > values[2] == last.best and set(threads) == {threading.get_ident()}
    assert qs.solve(model, good_enough=values[1]).best == values[1]
    assert qs.solve(model, gap=1.0).best == values[0]


@pytest.mark.parametrize(
    ("listener", "kind"),
    [(lambda _: 1 / 0, ZeroDivisionError), (lambda _: os.kill(os.getpid(), signal.SIGINT), KeyboardInterrupt)],
)
def test_an_exception_carries_the_best_so_far(listener, kind):
    model, x = layout()
    with pytest.raises(kind) as raised:
        qs.solve(model, on_solution=listener, time_limit=20)
    assert sorted(raised.value.answer.solution[x]) == [*range(60)]


def test_alternatives_differ():
    model, works = rota()
    model.prefer(works[:3] == 0)
    found = qs.alternatives(model, 4, apart=12)
    assert [answer.best for answer in found] == [3] * 4 and found.stop is None
    assert all((a.solution[works] != b.solution[works]).sum() >= 12 for a, b in itertools.combinations(found, 2))


def test_the_manual_has_the_example_and_what_it_prints():
    page, example = (ROOT / "docs" / "planning.md").read_text(encoding="utf-8"), ROOT / "examples" / "rota.py"
    printed = subprocess.run([sys.executable, example], capture_output=True, text=True, check=True).stdout
    assert example.read_text(encoding="utf-8") in page and printed in page
