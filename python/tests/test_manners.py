"""Signals, progress, experiments and the manual."""

import doctest
import re
import signal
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
    page = (Path(__file__).parents[2] / "docs" / "python.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest(
        "".join(re.findall(r"```pycon\n(.*?)```", page, re.S)), {}, "manual", None, 0
    )
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted > 10 and not failed
