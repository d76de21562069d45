"""Every problem and verb, against published values and the command."""

import json
import pickle
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import networkx
import numpy
import pandas
import pytest

import queenside as qs

DATA = Path(__file__).parents[2] / "examples" / "data"
PUZZLE = "530070000600195000098000060800060003400803001700020006060000280000419005000080079"
COUNTS = [
    (qs.Queens(8), 92),
    (qs.Queens(7, torus=True), 28),
    (qs.Queens(8, given=[(0, 0)]), 4),
    (qs.Coloring(networkx.petersen_graph(), colors=3), 120),
    (qs.Coloring(DATA / "petersen.col", colors=3), 120),
    (qs.Hamilton(networkx.dodecahedral_graph()), 30),
    (qs.Hamilton(networkx.complete_graph(5, networkx.DiGraph)), 24),
    (qs.SubsetSum(pandas.Series([0.1, 0.2, 0.3, 0.7]), Decimal("0.3")), 2),
    (qs.SubsetSum([10**30, 1, 2], 10**30 + 2), 1),
    (qs.ExactCover([["a", "c"], ["a", "b"], ["b"], ["c"]]), 2),
    (qs.ExactCover([{"a": None, "x": "red"}, {"b": None, "x": "red"}, {"b": None, "x": "blue"}], secondary="x"), 1),
    (qs.ExactCover([["a"], ["a"], ["a"]], items={"a": 2}), 3),
    (qs.Sudoku(numpy.array(list(PUZZLE), int).reshape(9, 9)), 1),
    (qs.LatinSquare(4), 576),
    (qs.Keypad("4663", ["good", "home", "cat"]), 2),
    (qs.Pieces(4, {"rook": "max"}), 24),
]


def command(*words):
    return subprocess.check_output([Path(sys.executable).with_name("queenside"), *words], text=True)


@pytest.mark.parametrize(("problem", "count"), COUNTS, ids=repr)
def test_every_verb(problem, count):
    assert qs.count(problem).count == len(list(qs.solutions(problem))) == count
    answer = qs.solve(problem)
    assert answer.status == "solved" and repr(pickle.loads(pickle.dumps(answer))) == repr(answer)
    for solution in [answer.solution, *qs.sample(problem, 2)]:
        qs.verify(problem, solution)
    assert qs.estimate(problem, probes=5000).estimate.solutions.mean == pytest.approx(count, rel=0.3)
    assert "solved" in {run["status"] for run in qs.compare(problem, runs=2, max_steps=10**5).runs}


def test_the_same_seed_gives_the_commands_answer():
    board = qs.solve(qs.Queens(500), seed=7).solution
    assert board.dtype == numpy.uint32 and not board.flags.owndata
    assert (board + 1).tolist() == json.loads(command("solve", "queens", "500", "--seed", "7", "--json"))["solution"]


def test_minizinc_is_pointed_at_the_script(tmp_path):
    configuration = json.loads(Path(command("minizinc", tmp_path).strip()).read_text())
    assert Path(configuration["executable"][0]).stem == "queenside"


def test_vertices_keep_their_names():
    edges = pandas.DataFrame({"from": ["a", "b", "c"], "to": ["b", "c", "a"]})
    answer = qs.solve(qs.Coloring(edges))
    assert (set(answer.solution), answer.best, answer.optimal) == (set("abc"), 3, True)
    assert "<svg" in answer._repr_svg_()


def test_amounts_and_counts_are_exact():
    assert qs.solve(qs.SubsetSum([1.25, 4], 1.5, closest=True)).best == Decimal("0.25")
    assert qs.solve(qs.SubsetSum(DATA / "invoices.csv", "4213.15", fewest=True)).optimal
    assert qs.count(qs.Coloring(networkx.path_graph(20_000), colors=3)).count == 3 * 2**19_999


def test_flatzinc(tmp_path):
    (file := tmp_path / "root.fzn").write_text(
        "var 1..9: x :: output_var; constraint int_times(x, x, 49); solve satisfy;"
    )
    assert qs.solve(qs.FlatZinc(file)).solution == {"x": 7}


def test_limits_and_proofs():
    assert qs.solve(qs.Queens(3)).status == "none"
    answer = qs.solve(qs.Queens(30), method="textbook", max_nodes=10)
    assert (answer.status, answer.stop) == ("unknown", "budget")


@pytest.mark.parametrize(
    ("bad", "words"),
    [
        (lambda: qs.Queens(-1), "out of range"),
        (lambda: qs.solve(qs.Queens(8), method="nope"), "no method"),
        (lambda: qs.solve(qs.Queens(8), sede=1), "no option"),
        (lambda: qs.solve(qs.Queens(8), time_limit=-1), "time limit"),
        (lambda: qs.solve(qs.Queens(8), restarts="often"), "luby"),
        (lambda: qs.solve(qs.Queens(8), seed=1.5), "seed cannot"),
        (lambda: qs.Coloring([("a", "b"), ("b", "b")]), "'b' has a self-loop"),
        (lambda: qs.solve(8), "takes a problem"),
        (lambda: qs.SubsetSum([float("nan")], 1), "finite"),
        (lambda: qs.SubsetSum([10**40], 1), "128 bits"),
        (lambda: qs.Coloring([(1, 2, 3)]), "two vertices"),
        (lambda: qs.Coloring("no such file"), "no such file"),
        (lambda: qs.Pieces(8, {"camel": 1}), "camel"),
        (lambda: qs.verify(qs.Queens(4), [0, 1, 2, 3]), "diagonal|attack"),
    ],
)
def test_bad_input_names_its_cause(bad, words):
    with pytest.raises((ValueError, TypeError), match=words):
        bad()
