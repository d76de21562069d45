"""An experiment reuses a run only if what made it is the same."""

import functools
import glob
import multiprocessing
import os
import random
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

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
    "named variable": "KEY = 'SOME'; os.environ['SOME_k'] = 'K'\nf = lambda seed: int(os.getenv(f'{KEY}_k'))",
    "arguments": "def g():\n p = argparse.ArgumentParser(); p.add_argument('k', type=int); return p.parse_args().k\n"
    "f = lambda seed: g()",
    "passed module": "pathlib.Path('c.py').touch()\nimport c\nc.k = K\ndef g(m): return m.k\nf = lambda seed: g(c)",
    "getattr": "pathlib.Path('d.py').touch()\nimport d\nd.k = K; N = 'k'\nf = lambda seed: getattr(d, N)",
    "part of a module": "pathlib.Path('e.py').touch()\nimport e\ne.k, e.pid = K, os.getpid()\nf = lambda seed: e.k",
    "warm cache": "pathlib.Path('w').write_text('K')\n@functools.cache\n"
    "def g(): return int(pathlib.Path('w').read_text())\ng(); f = lambda seed: g()",
    "bounded cache": "pathlib.Path('v').write_text('K')\n"
    "g = functools.lru_cache(9)(lambda name: int(pathlib.Path(name).read_text())); g('v'); f = lambda seed: g('v')",
    "own seed": "def f(seed):\n random.seed(seed); numpy.random.seed(seed % 9)\n"
    " random.random(); numpy.random.rand(); return K",
    "scratch": "def f(seed):\n with tempfile.TemporaryDirectory() as d:\n  pathlib.Path(d, 'a').write_text('K')\n"
    "  return int(pathlib.Path(shutil.copy2(f'{d}/a', f'{d}/b')).read_text())",
}
STUDY = """
import argparse, contextlib, dataclasses, enum, functools, itertools, os, pathlib, random, shutil, sys, tempfile
import numpy, queenside as qs
sys.path.insert(0, "")
for name, source in {functions!r}.items():
    scope = {{key: value for key, value in globals().items() if isinstance(value, type(os))}} | dict(__name__=__name__)
    exec(source.replace("_K", "_k").replace("KEY", "key").replace("K", sys.argv[1]), scope)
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
        lambda path: len(path.open("r+").read()),
    ],
    ids=["open", "ours", "updatable"],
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


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def records():
    return len(Path("study/records.jsonl").read_text().splitlines())


def is_readable(name):
    try:
        return bool(Path(name).read_text())
    except FileNotFoundError:
        return False


@pytest.mark.parametrize(
    "measure",
    [
        lambda: len(list(Path("in").iterdir())),
        lambda: len(os.listdir("in")),
        lambda: len(glob.glob("*/*.col")),
        lambda: len(list(Path().rglob("*.col"))),
        lambda: sum(len(files) for _, _, files in os.walk("in")),
        lambda: 1 + os.path.exists("in/b.col"),
        lambda: 1 + Path("in/b.col").is_file(),
        lambda: 1 + is_readable("in/b.col"),
    ],
)
def test_a_file_that_appears_where_the_runs_looked_has_them_done_again(measure, here):
    def function(n, seed):
        Path(f"{n}.log").write_text("run")
        return measure()

    Path("in").mkdir()
    Path("in/a.col").write_text("a")
    for _ in range(2):
        assert (values(function, "study", n=[1, 2]), records()) == ([1, 1], 2)
    Path("in/b.col").write_text("b")
    for _ in range(2):
        assert (values(function, "study", n=[1, 2]), records()) == ([2, 2], 4)
    assert Path("study/earlier-1/runs.csv").exists()
    Path("in/b.col").unlink()
    assert (values(function, "study", n=[1, 2]), records()) == ([1, 1], 4)


def test_what_one_run_saw_counts_for_those_that_got_it_from_a_cache(here):
    def fresh():
        count = functools.cache(lambda: len(os.listdir("in")))
        return lambda n, seed: count()

    Path("in").mkdir()
    assert values(warm := fresh(), "study", n=[1, 2]) == [0, 0]
    Path("in/a").touch()
    values(warm, "study", n=[1, 2])
    assert values(fresh(), "study", n=[1, 2]) == [1, 1]


def in_worker(method):
    with ProcessPoolExecutor(1, multiprocessing.get_context(method)) as pool:
        return int(pool.submit(Path("k").read_text).result())


def read_and_overwritten():
    k = int(Path("k").read_text())
    Path("k").write_text("spent")
    return k


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize(
    "measure",
    [
        lambda: subprocess.call([sys.executable, "-Sc", "raise SystemExit(int(open('k').read()))"]),
        lambda: os.waitstatus_to_exitcode(os.system("exit $(cat k)")),
        *(functools.partial(in_worker, method) for method in multiprocessing.get_all_start_methods()),
        read_and_overwritten,
    ],
)
def test_runs_whose_inputs_cannot_be_known_are_never_reused(measure, here):
    for k in (1, 2):
        Path("k").write_text(str(k))
        with pytest.warns(UserWarning, match="will do these runs again"):
            assert (values(lambda seed: measure(), "study"), records()) == ([k], k)


def test_a_database_is_a_file_that_the_runs_read(here):
    def function(seed):
        return sqlite3.connect("d.db").execute("select sum(x) from t").fetchone()[0]

    sqlite3.connect("d.db").executescript("create table t(x); insert into t values (1)")
    assert (values(function, "study"), values(function, "study"), records()) == ([1], [1], 1)
    sqlite3.connect("d.db").executescript("insert into t values (5)")
    with pytest.raises(ValueError, match="d.db has changed"):
        values(function, "study")


@pytest.mark.parametrize("module", [random, numpy.random])
def test_a_shared_generator_follows_the_callers_seed_whichever_runs_are_owed(module, here):
    def draws(seed, runs, folder):
        module.seed(seed)
        return [run["value"] for run in qs.experiment(lambda seed: module.random(), runs=runs, folder=folder).runs]

    draws(1, 2, "study")
    first = draws(1, 4, "study")
    assert (first, len(set(first)), records()) == (draws(1, 4, "whole"), 4, 4)
    assert draws(2, 4, "study") == draws(2, 4, "other") != first


def test_settings_that_no_run_consults_may_change(here, monkeypatch):
    for word in ("a", "b"):
        monkeypatch.setenv("UNUSED", word)
        monkeypatch.setattr(sys, "argv", ["study.py", word])
        assert (values(lambda seed: int(os.environ.get("ABSENT", 1)), "study"), records()) == ([1], 1)
    monkeypatch.setenv("ABSENT", "2")
    assert values(lambda seed: int(os.environ.get("ABSENT", 1)), "study") == [2]


def test_an_error_leaves_the_interpreter_as_it_was(here):
    def state():
        return [id(it) for it in (os.stat, type(os.environ), sys.argv, random.seed)], random.getstate()

    before = state()
    with pytest.raises(ZeroDivisionError):
        values(lambda seed: random.random() / 0, "study")
    assert state() == before


def test_a_truth_value_of_numpy_is_a_number(here):
    assert values(lambda n, seed: numpy.int64(n) > 2, "study", n=[1, 3]) == [0, 1]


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
