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


def test_a_plan_in_the_grid_is_known_again_whatever_its_times(tmp_path):
    def seconds():
        plan = colour(networkx.petersen_graph(), "repair", 1)
        return qs.experiment(lambda plan, seed: plan.best, grid=dict(plan=[plan]), folder=tmp_path).runs[0]["seconds"]

    assert seconds() == seconds() and not (tmp_path / "earlier-1").exists()


def climb(step, size, seed):
    return {"score": 10 * step, "improvements": [(1, 0.0), (5 * step, 1e-9)]}


def test_a_function_names_its_own_objective(tmp_path):
    options = dict(
        grid=dict(step=[1, 2], size=[1]), runs=2, folder=tmp_path, settings=["step"], x="step", units=dict(step="m")
    )
    study = qs.experiment(climb, maximize="score", known={1: 40}, **options)
    assert [run["gap_to_best"] for run in study.runs] == [0.75, 0.75, 0.5, 0.5]
    assert [row["step"] for row in study.ranking] == [2, 1]
    assert pandas.read_csv(tmp_path / "improvements.csv").best.tolist()[:3] == [1, 5, 10]
    assert "step (m)" in (tmp_path / "chart-scaling-score.svg").read_text(encoding="utf-8")
    with pytest.raises(ValueError, match="no number 'cost'"):
        qs.experiment(climb, minimize="cost", **options)


def test_a_known_value_finds_its_graph_among_those_that_print_alike(tmp_path):
    graphs = [networkx.gnm_random_graph(12, 30, seed=seed) for seed in (1, 2)]
    grid = dict(graph=graphs, method=["backtrack"])
    study = qs.experiment(colour, grid=grid, runs=1, folder=tmp_path, known={graphs[1]: 1})
    assert [run["best_known"] == 1 for run in study.runs] == [False, True]
    assert "The gaps are wrong" in str(study)


def test_giving_up_soon_wins_nothing(tmp_path):
    grid = dict(method=["a", "b"])
    study = qs.experiment(lambda method, seed: float("nan"), grid=grid, folder=tmp_path, minimize="value")
    assert [(cell["solved"], cell["cut"]) for cell in study.summary] == [(0, 10)] * 2
    assert [row["mean_rank"] for row in study.ranking] == [1.5, 1.5]


def test_plain_numbers_have_no_winner(tmp_path):
    study = qs.experiment(lambda method, seed: {"best": len(method)}, grid=dict(method=["a", "bb"]), folder=tmp_path)
    assert study.ranking == [] and study.runs[0]["gap_to_best"] is None
