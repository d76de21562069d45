"""An experiment reuses a run only if what made it is the same."""

import os
import shutil
import subprocess
import sys

import networkx
import numpy
import pandas
import pytest

import queenside as qs


def values(function, folder, **grid):
    return [run["value"] for run in qs.experiment(function, grid=grid, runs=1, folder=folder).runs]


# Each defines a function `f` that gives the number in place of K.
FUNCTIONS = {
    "code": "f = lambda seed: K",
    "default": "def f(seed, a=K): return a",
    "keyword": "def f(seed, *, a=K): return a",
    "closure": "f = (lambda a: lambda seed: a['k'][0])({'k': [K]})",
    "global": "A = K\nf = lambda seed: [A for _ in 'x'][0]",
    "helper": "def g(n): return g(n - 1) if n else K\nf = lambda seed: g(3)",
    "cached": "@functools.cache\ndef g(): return K\nf = lambda seed: g()",
    "decorated": "@contextlib.contextmanager\ndef g(): yield K\ndef f(seed):\n with g() as a: return a",
    "partial": "f = functools.partial(lambda a, seed: a, K)",
    "method": "class A:\n def g(self): return K\nclass B(A):\n def f(self, seed): return super().g()\nf = B().f",
    "property": "class A:\n k = property(lambda _: K)\nf = lambda seed: A().k",
    "dataclass": "@dataclasses.dataclass\nclass A:\n k: int\n def __call__(self, seed): return self.k\nf = A(K)",
    "enum": "class A(enum.Enum):\n k = K\nf = lambda seed: A.k.value",
    "set": "A = {'a', 'b', 'c', frozenset('de'), K}\nf = lambda seed: sum(A & {1, 2})",
    "array": "A = numpy.zeros(9999); A[5000] = K\nf = lambda seed: numpy.sum(A)",
    "problem": "A = qs.Coloring(list(itertools.combinations('abc'[:K], 2)) or {'a': []})\n"
    "f = lambda seed: qs.solve(A).best",
    "model": "A = qs.Model(); A.add(A.int_var(1, 9) <= K)\nf = lambda seed: qs.count(A).count",
    "predicate": "A = qs.Model(); A.add(qs.satisfies(lambda x: x <= K, [A.int_var(1, 9)]))\n"
    "f = lambda seed: qs.count(A).count",
    "reflection": "def g(): return K\nf = lambda seed: globals()['g']()",
    "environment": "os.environ['SOME_K'] = 'K'\nf = lambda seed: int(os.environ['SOME_K'])",
    "module": "pathlib.Path('a.py').write_text('def g(): return K')\nimport a\nf = lambda seed: a.g()",
    "import": "pathlib.Path('b.py').write_text('k = K')\ndef f(seed):\n from b import k\n return k",
    "random": "from random import random, shuffle\ndef f(seed): shuffle([random()]); return K",
}
STUDY = """
import contextlib, dataclasses, enum, functools, itertools, os, pathlib, sys, numpy, queenside as qs
sys.path.insert(0, "")
for name, source in {functions!r}.items():
    scope = {{key: value for key, value in globals().items() if isinstance(value, type(os))}} | dict(__name__=__name__)
    exec(source.replace("_K", "_k").replace("K", sys.argv[1]), scope)
    [run] = qs.experiment(scope["f"], runs=1, folder=name).runs
    print(name, run["value"], len(pathlib.Path(name, "records.jsonl").read_text().splitlines()))
"""


def test_a_new_process_goes_on_unless_something_that_the_function_uses_has_changed(tmp_path):
    for hash_seed, (k, records) in enumerate([(1, 1), (1, 1), (2, 2), (1, 2)]):
        command = [sys.executable, "-B", "-W", "error", "-c", STUDY.format(functions=FUNCTIONS), str(k)]
        environment = os.environ | {"PYTHONHASHSEED": str(hash_seed)}
        printed = subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)
        assert printed.splitlines() == [f"{name} {k} {records}" for name in FUNCTIONS]


def long_array(middle):
    return numpy.insert(numpy.zeros(9998), 5000, middle)


@pytest.mark.parametrize(
    ("make", "measure"),
    [
        (lambda k: networkx.Graph([(0, 1, {"weight": k})]), lambda g: g.size("weight")),
        (long_array, numpy.sum),
        (lambda k: pandas.DataFrame({"a": long_array(k), "b": "text"}), lambda frame: frame.a.sum()),
        (lambda k: lambda: k, lambda function: function()),
    ],
)
def test_values_that_print_alike_are_told_apart_by_content(make, measure, tmp_path):
    def function(x, seed):
        return measure(x)

    assert values(function, tmp_path, x=[make(1), make(2)]) == [1, 2]
    assert values(function, tmp_path, x=[make(1), make(3), make(4)]) == [1, 3, 4]
    assert len((tmp_path / "records.jsonl").read_text().splitlines()) == 4


def test_looking_at_a_graph_does_not_change_it(tmp_path):
    seen = networkx.path_graph(3)
    assert len(seen.edges) == 2 and seen.degree[1] == 2
    for graph in (networkx.path_graph(3), seen):
        values(lambda g, seed: len(g), tmp_path, g=[graph])
    assert len((tmp_path / "records.jsonl").read_text().splitlines()) == 1


def test_what_has_no_fingerprint_is_run_again(tmp_path):
    numbers = (number for number in range(9))
    for expected in (0, 1):
        with pytest.warns(UserWarning, match="generator"):
            assert values(lambda seed: next(numbers), tmp_path) == [expected]


@pytest.mark.parametrize(
    "measure",
    [
        lambda path: len(path.read_text()),
        lambda path: qs.solve(qs.Coloring(path)).best,
        lambda path: subprocess.call([sys.executable, "-Sc", "", path]),
    ],
    ids=["open", "ours", "program"],
)
def test_a_file_that_the_function_reads_may_not_change_but_its_log_may(measure, tmp_path):
    def function(n, seed):
        with open(tmp_path / "log", "a") as log:
            log.write("run\n")
        return measure(tmp_path / f"{n}.col") + 0 * len((tmp_path / "log").read_text())

    (tmp_path / "1.col").write_text("p edge 3 1\ne 1 2\n")
    for runs in (1, 2, 3):
        qs.experiment(function, grid={"n": [1]}, runs=runs, folder=tmp_path / "study")
    assert (tmp_path / "log").read_text() == "run\n" * 3
    (tmp_path / "1.col").write_text("p edge 3 0\n")
    with pytest.raises(ValueError, match="1.col has changed"):
        qs.experiment(function, grid={"n": [1]}, runs=3, folder=tmp_path / "study")


def test_a_script_that_shows_a_warning_can_grow(tmp_path):
    script = (
        "import warnings, queenside as qs\nqs.experiment(lambda seed: warnings.warn('!') or 1, folder='.', runs={})"
    )
    for runs in (1, 2):
        (tmp_path / "study.py").write_text(script.format(runs))
        subprocess.run([sys.executable, "study.py"], cwd=tmp_path, check=True)
    assert len((tmp_path / "records.jsonl").read_text().splitlines()) == 2


def test_an_optimum_that_is_not_proved_is_cut(tmp_path):
    def function(n, seed):
        return qs.solve(qs.Pieces(n, {"queen": "max"}, dimensions=3), seed=seed, max_steps=200, max_nodes=200)

    summary = qs.experiment(function, grid={"n": [2, 14]}, runs=2, folder=tmp_path).summary
    assert [(cell["cut"], cell["mean_seconds"] is None) for cell in summary] == [(0, False), (2, True)]


def test_any_column_may_be_a_key(tmp_path):
    plain = qs.experiment(lambda seed: 5, runs=1, folder=tmp_path / "plain")
    keys = {*plain.runs[0], *plain.summary[0], "method", "command", "replay"} - {"seed", "run"}
    study = qs.experiment(lambda **_: 5, grid=dict.fromkeys(keys, ["007"]), runs=1, folder=tmp_path / "all")
    for row in (*study.runs, *study.summary):
        assert all(row.get(f"grid.{key}", row.get(key)) == "007" for key in keys)
    assert (study.runs[0]["nodes"], study.runs[0]["result.value"], study.summary[0]["mean_value"]) == (0, 5, 5)
    for key in ("seed", "run"):
        with pytest.raises(ValueError, match=key):
            qs.experiment(lambda **_: 5, grid={key: [1]}, folder=tmp_path / key)
        assert not (tmp_path / key).exists()


@pytest.mark.skipif(not shutil.which("minizinc"), reason="needs MiniZinc")
def test_a_file_that_a_minizinc_model_includes_is_watched(tmp_path):
    (model := tmp_path / "m.mzn").write_text('include "size.mzn"; var 1..n: x;')
    (size := tmp_path / "size.mzn").write_text("int: n = 2;")

    def solutions(seed):
        return qs.count(qs.FlatZinc(model)).count

    assert values(solutions, tmp_path / "study") == [2]
    size.write_text("int: n = 3;")
    with pytest.raises(ValueError, match="size.mzn"):
        values(solutions, tmp_path / "study")
