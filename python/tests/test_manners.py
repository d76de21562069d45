"""Signals, exits, forks, progress, the command and the manual."""

import doctest
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pandas
import pytest

import queenside as qs


def endless(seed=0):
    return qs.count(qs.Queens(26))


@pytest.mark.parametrize(
    "work",
    [
        lambda _: endless(),
        lambda folder: qs.experiment(endless, folder=folder),
        lambda _: next(qs.solutions(qs.Queens(200), method="textbook")),
    ],
)
def test_another_thread_runs_and_interrupts(work, tmp_path):
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        work(tmp_path / "study")


DAEMONS = """
import atexit, sys, threading, time
# This handler runs after the package's own, and can still search.
atexit.register(lambda: print(qs.count(model(2)).count))
import queenside as qs

class Slow:
    def __del__(self, sleep=time.sleep):
        sleep(0.5)

def model(size):
    model = qs.Model()
    model.add(qs.satisfies(lambda *values: sum(values) >= 0, model.int_vars(size, 0, 9)))
    return model

def busy(seed):
    while True:
        qs.solve(qs.Queens(8))

for work in [
    lambda: qs.count(qs.Queens(26), threads=1, progress=lambda _: None),
    lambda: qs.count(model(30), threads=2),
    lambda: next(qs.solutions(qs.Queens(200), method="textbook")),
    lambda: sum(1 for _ in qs.solutions(qs.Queens(20))),
    lambda: qs.experiment(busy, folder="searching"),
    lambda: qs.experiment(lambda seed: any(False for _ in iter(int, 1)), folder="looping"),
]:
    threading.Thread(target=work, daemon=True).start()
time.sleep(0.5)
# It draws out the time in which the interpreter stops any thread that comes back.
sys.modules["slow"] = Slow()
"""


def test_daemon_threads_that_search_let_the_interpreter_exit(tmp_path):
    done = subprocess.run([sys.executable, "-c", DAEMONS], cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr) == (0, "100\n", "")


FORK = """
import os, signal, queenside as qs
inherited, unused = qs.solutions(qs.Keypad("23")), qs.solutions(qs.Keypad("23"))
next(inherited), next(inherited)
if child := os.fork():
    os.waitpid(child, 0)
signal.alarm(30)
del unused
print(*inherited, *qs.solutions(qs.Keypad("9")))
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
def test_solutions_go_on_in_both_halves_of_a_fork():
    printed = subprocess.check_output([sys.executable, "-c", FORK], text=True)
    assert printed == "af bd be bf cd ce cf w x y z\n" * 2


def test_minizinc_can_start_the_package_wherever_it_is(tmp_path):
    shutil.copytree(Path(qs.__file__).parent, tmp_path / "target" / "queenside")
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "target")}
    subprocess.run([sys.executable, "-m", "queenside", "minizinc", tmp_path], env=environment, check=True)
    command = json.loads((tmp_path / "queenside.msc").read_text())["executable"]
    (tmp_path / "x.fzn").write_text("var 4..4: x :: output_var;\nsolve satisfy;\n")
    assert Path(command[1]).is_relative_to(tmp_path / "target")
    assert subprocess.check_output([*command, tmp_path / "x.fzn"], text=True).startswith("x = 4;")


def test_progress_is_reported_and_may_stop_the_search(capsys):
    def stop(progress):
        raise LookupError(progress)

    with pytest.raises(LookupError):
        qs.count(qs.Queens(26), progress=stop)
    assert qs.count(qs.Queens(26), progress=True, time_limit=0.5).stop == "time"
    assert capsys.readouterr().err.strip()


def test_an_experiment_resumes(tmp_path):
    seeds = []

    def run(n, seed):
        seeds.append(seed)
        if len(seeds) == 4:
            raise LookupError
        return qs.solve(qs.Queens(n), seed=seed)

    settings = dict(grid={"n": [10, 20]}, runs=3, seed=1, folder=tmp_path / "study")
    with pytest.raises(LookupError):
        qs.experiment(run, **settings)
    study = qs.experiment(run, **settings)
    runs = pandas.DataFrame(study.runs)
    assert len(seeds) == 7 and set(runs.seed) == set(seeds) and set(runs.status) == {"solved"}
    assert list(pandas.DataFrame(study.summary).n) == [10, 20] and study.report.exists()


def test_a_count_past_a_float_is_recorded_by_its_logarithm(tmp_path):
    study = qs.experiment(lambda seed: qs.count(qs.Keypad("7" * 1000)), runs=1, folder=tmp_path / "study")
    assert study.runs[0]["log10_count"] == pytest.approx(602.06)


def test_the_manual_shows_what_its_code_does(tmp_path, monkeypatch):
    docs = Path(__file__).parents[2] / "docs"
    page = "".join((docs / name).read_text(encoding="utf-8") for name in ["python.md", "watching.md"])
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest(
        "".join(re.findall(r"```pycon\n(.*?)```", page, re.S)), {}, "manual", None, 0
    )
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted > 10 and not failed
