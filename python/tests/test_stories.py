import base64
import dataclasses
import pickle
import re
from xml.etree import ElementTree

import networkx
import pytest

import queenside as qs


def test_the_tree_of_four_queens_is_the_books():
    tree = qs.tree(qs.Queens(4))
    assert (len(tree.nodes), tree.stats.nodes, tree.stop) == (61, 17, None)
    assert [node.path for node in tree.nodes if node.kind == "solution"] == [(1, 3, 0, 2), (2, 0, 3, 1)]
    assert len(str(tree).splitlines()) == 61 and tree.dot().count("->") == 60
    assert ElementTree.fromstring(tree._repr_svg_()).tag.endswith("svg")
    assert len(qs.tree(qs.Queens(4), depth=1).nodes) == 5
    assert qs.tree(qs.Queens(4), first=True).nodes[-1].kind == "solution"
    assert qs.tree(qs.Queens(8), max_nodes=10).stop == "budget"
    with pytest.raises(ValueError, match="the limit here is 200,000.*depth"):
        qs.tree(qs.Queens(12))


def test_a_trace_ends_at_the_answer_of_solve():
    model = qs.Model()
    model.add(qs.all_different(model.int_vars(3, 0, 2)))
    sudoku = ".....3.....682.7...9....2...89....376..7.2..845....61...1....6...8.549.....2....."
    problems = [
        qs.Queens(6),
        qs.Coloring(networkx.petersen_graph(), 3),
        qs.Hamilton(networkx.cubical_graph()),
        qs.SubsetSum({"a": 3, "b": 4, "c": 6}, 9),
        qs.Keypad("4663", ["home"]),
        qs.Sudoku(sudoku),
        qs.LatinSquare(4),
        qs.ExactCover({"x": [1], "y": [1, 2], "z": [2, 3], "w": [3]}),
    ]
    for problem in problems:
        trace, answer = qs.trace(problem, method="backtrack"), qs.solve(problem, method="backtrack")
        solution = answer.solution.tolist() if isinstance(problem, qs.Queens) else answer.solution
        assert (trace.answer.stats, trace[-1].kind) == (answer.stats, "solution"), problem
        assert trace[-1].state == solution, problem
        assert trace._repr_html_().count("<section") == min(len(trace), 60)
    assert qs.trace(model, method="backtrack").answer.status == "solved"


def test_min_conflicts_shows_its_start_its_pick_and_each_square():
    trace = qs.trace(qs.Queens(8, start="same-column", pick="most-conflicted"), seed=2)
    assert (trace[0].kind, trace[0].state, trace[0].conflicts) == ("start", [0] * 8, 28)
    for before, step in zip(trace, trace[1:], strict=False):
        if step.kind == "start":
            continue

        def attackers(row, column, board=before.state):
            return sum(other != row and abs(own - column) in (0, abs(other - row)) for other, own in enumerate(board))

        assert step.row_conflicts == [attackers(step.row, column) for column in range(8)]
        assert step.row_conflicts[step.state[step.row]] == min(step.row_conflicts)
        assert attackers(step.row, before.state[step.row]) == max(map(attackers, range(8), before.state))
    assert trace[-1].conflicts == 0 and trace[-1].curve_svg() and trace[-1].tree_svg() is None


def test_a_long_trace_is_cut_and_names_stay_text():
    trace = qs.trace(qs.Queens(30), method="textbook", limit=50)
    assert (len(trace), trace.answer.stop, len(trace[10:20])) == (50, "budget", 10)
    assert pickle.loads(pickle.dumps(list(trace))) == list(trace) and dataclasses.asdict(trace[3])["index"] == 3
    with pytest.raises(IndexError):
        trace[50]
    page = qs.trace(qs.Coloring([("<b>", "&")], 2), method="textbook")._repr_html_()
    assert "<b>" not in page and "&lt;b&gt;" in page
    for picture in re.findall('base64,([^"]*)', page):
        ElementTree.fromstring(base64.b64decode(picture))


def test_a_route_under_look_ahead_is_paths_of_names():
    edges = [(u, v) for u in "abc" for v in "xyz"]
    trace = qs.trace(qs.Hamilton(edges), method="backtrack")
    first, second, gap = trace[0].state
    assert trace[0].action.startswith("take") and tuple(sorted([first, second])) in edges and gap is None
    assert trace[-1].state == trace.answer.solution
