"""Every problem and verb, against published values and the command."""

import json
import pickle
import shutil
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


def rising():
    model = qs.Model()
    x, y, z = model.int_vars(3, 1, 4)
    model.add(x < y, y < z, x * y != 7)
    return model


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
    (qs.Hamilton(networkx.complete_graph(4), directed=True), 6),
    (qs.SubsetSum({1: 10, 2: 20, 3: 30}, 30), 2),
    (qs.SubsetSum(pandas.DataFrame({"id": [1, 2], "due": [5, 6]}), 6, column="due"), 1),
    (qs.ExactCover({"A": [1, 2], "B": [3], "C": [1, 2, 3]}), 2),
    (qs.ExactCover(numpy.array([[1, 0], [0, 1], [1, 1]])), 2),
    (qs.Sudoku(PUZZLE.replace("0", ".")), 1),
    (qs.FlatZinc(DATA / "tour.fzn"), 2),
    (rising(), 4),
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
    comparison = qs.compare(problem, runs=2, max_steps=1e4)
    assert comparison.count == count and "solved" in {run["status"] for run in comparison.runs}


def test_the_table_has_every_problem():
    kinds = {kind for kind in vars(qs).values() if isinstance(kind, type) and issubclass(kind, qs.Problem)}
    assert kinds - {qs.Problem} == {type(problem) for problem, _ in COUNTS}


def test_keys_name_the_parts_of_a_solution():
    assert qs.solve(qs.SubsetSum({"tea": 1.5, "rent": 7}, 7)).solution == ["rent"]
    assert qs.solve(qs.ExactCover({"A": [1], "B": [1, 2]})).solution == ["B"]


def test_the_options_are_the_commands():
    words = "--method min-conflicts --restarts luby:1k --noise 0.1 --tabu 2 --json".split()
    record = json.loads(command("solve", "queens", "30", *words))
    answer = qs.solve(qs.Queens(30), method="min-conflicts", restarts="luby:1k", noise=0.1, tabu=2, seed=None)
    assert answer.stats.steps == record["stats"]["steps"]
    assert qs.solve(qs.Queens(30, start="random"), restarts="none", max_steps=1e4).method == "min-conflicts"
    assert qs.estimate(qs.Queens(4), width=1000).estimate.probes == 20


def test_the_same_seed_gives_the_commands_answer():
    board = qs.solve(qs.Queens(500), seed=7).solution
    assert board.dtype == numpy.uint32 and not board.flags.owndata
    assert (board + 1).tolist() == json.loads(command("solve", "queens", "500", "--seed", "7", "--json"))["solution"]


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
        """var 1..9: x :: output_var; var bool: b :: output_var = true;
        array [1..1] of var int: one :: output_array([1..1]) = [x];
        array [1..2] of var int: grid :: output_array([1..2, 1..1]) = [x, 3];
        constraint int_times(x, x, 49); solve satisfy;"""
    )
    solution = qs.solve(root := qs.FlatZinc(file)).solution
    assert repr(solution) == "{'x': 7, 'b': True, 'one': [7], 'grid': [[7], [3]]}"
    with pytest.raises(ValueError, match="x = 6 breaks"):
        qs.verify(root, solution | {"x": numpy.int8(6)})


@pytest.mark.skipif(not shutil.which("minizinc"), reason="needs MiniZinc")
def test_minizinc(tmp_path):
    (model := tmp_path / "m.mzn").write_text(
        "int: n; int: k; array[0..1] of var set of 1..n: s; constraint s = array1d(0..1, [1..n, {k}]);"
    )
    (data := tmp_path / "n.dzn").write_text("n = 2;")
    sets = qs.FlatZinc(model, data, define="k = 1")
    assert qs.solve(sets).solution == {"s": [[1, 2], [1]]}
    qs.verify(sets, {"s": [{1, 2}, numpy.array([1])]})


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
        (lambda: qs.solve(qs.Queens(8), time_limit="soon"), "time_limit cannot"),
        (lambda: qs.solve(qs.Queens(8), max_nodes=-1), "max_nodes"),
        (lambda: qs.solve(qs.Queens(8), method="repair", noise=2), "probability"),
        (lambda: qs.solve(qs.Queens(8), temperature=1), "anneal"),
        (lambda: qs.SubsetSum(pandas.DataFrame([[5, 6]]), 1), "needs a column"),
        (lambda: qs.verify(qs.SubsetSum([1.5, 2.5], 4), {0}), r"1\.5, and the target is 4\.0"),
        (lambda: qs.verify(qs.Coloring([(0, 1)]), [0, 1]), "maps each vertex"),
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


def test_the_example_of_an_outside_solver_solves_its_boards(tmp_path):
    spec = Path(__file__).parents[2] / "examples/data/outside.toml"
    command("experiment", spec, "-o", tmp_path, "--allow-programs")
    runs = (tmp_path / "runs.csv").read_text()
    assert ",solved," in runs.split("\nMy solver,", 1)[1]
    assert ",invalid," not in runs and ",failed," not in runs
