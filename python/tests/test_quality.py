"""Experiments on the values that runs reach."""

import networkx
import pandas
import pytest

import queenside as qs


def colour(graph, method, seed):
    return qs.solve(qs.Coloring(graph), method=method, seed=seed, max_steps=2000, max_nodes=200)


def test_answers_are_ranked_within_each_graph(tmp_path):
    graphs = [networkx.gnp_random_graph(n, 0.5, seed=1) for n in (70, 90)]
    study = qs.experiment(colour, grid=dict(graph=graphs, method=["textbook", "repair"]), runs=4, folder=tmp_path)
    runs, finds = pandas.DataFrame(study.runs), pandas.read_csv(tmp_path / "improvements.csv")
    known = runs.groupby(runs.graph.map(len)).best.transform("min")
    assert (runs.gap_to_best == (runs.best - known) / known).all()
    assert finds.groupby(["graph", "method", "run"], sort=False).best.last().tolist() == runs.best.tolist()
    assert [(row["method"], row["behind_first"]) for row in study.ranking] == [("repair", False), ("textbook", True)]
    assert "Median gap" in study._repr_svg_() and "“repair” is best" in str(study)
    answer = colour(graphs[0], "repair", 1)
    assert answer.improvements[0].best > answer.improvements[-1].best == answer.best


def climb(step, seed):
    return {"score": 10 * step, "improvements": [(1, 0.0), (5 * step, 1e-9)]}


def test_a_function_names_its_own_objective(tmp_path):
    options = dict(grid=dict(step=[1, 2]), runs=2, folder=tmp_path, settings=["step"], x="step", units=dict(step="m"))
    study = qs.experiment(climb, maximize="score", known={1: 40}, **options)
    assert [run["gap_to_best"] for run in study.runs] == [0.75, 0.75, 0.5, 0.5]
    assert [row["step"] for row in study.ranking] == [2, 1]
    assert pandas.read_csv(tmp_path / "improvements.csv").best.tolist()[:3] == [1, 5, 10]
    assert "step (m)" in (tmp_path / "chart-scaling-score.svg").read_text(encoding="utf-8")
    with pytest.raises(ValueError, match="no number 'cost'"):
        qs.experiment(climb, minimize="cost", **options)


def test_plain_numbers_have_no_winner(tmp_path):
    study = qs.experiment(lambda method, seed: {"best": len(method)}, grid=dict(method=["a", "bb"]), folder=tmp_path)
    assert study.ranking == [] and study.runs[0]["gap_to_best"] is None
