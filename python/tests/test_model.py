"""Models against Python's own arithmetic."""

import copy
import functools
import itertools
import operator
import pickle

import numpy
import pandas
import pytest

import queenside as qs

# Each means the same for variables and for integers.
RULES = [
    lambda x, y, z: x + 2 * y - z < 1,
    lambda x, y, z: 3 - x > numpy.int64(2) * y,
    lambda x, y, z: x * y == z,
    lambda x, y, z: x // y == z,
    lambda x, y, z: x % y == z,
    lambda x, y, z: (x + 3) % 2 == 7 // (y + 4),
    lambda x, y, z: abs(x - y) >= z**2,
    lambda x, y, z: (x < y) | (y != z) & (x == 1),
    lambda x, y, z: (x <= y) ^ (z > 0),
    lambda x, y, z: sum([x == y, y == z, -x > 0]) == 2,
]
RISING = [(-1, -1, 2), (-1, 2, 2), (2, 2, 2)]
GLOBALS = [
    (lambda v: qs.all_different(v), lambda v: len(set(v)) == 3),
    (lambda v: qs.circuit(v), lambda v: v in [(1, 2, 0), (2, 0, 1)]),
    (lambda v: qs.table(v, [(1, 2, 3), (9, 0, 0)]), lambda v: v == (1, 2, 3)),
    (lambda v: qs.cardinality(v, {0: 2}), lambda v: v.count(0) == 2),
    (lambda v: qs.bin_packing(v[:2], [1, 2], [v[2], 2]), lambda v: v == (0, 1, 1)),
    (lambda v: qs.no_overlap(v, [2] * 3), lambda v: min(numpy.diff(sorted(v))) >= 2),
    (lambda v: qs.cumulative(v, [2] * 3, [1] * 3, 1), lambda v: min(numpy.diff(sorted(v))) >= 2),
    (lambda v: qs.satisfies(lambda a, b: a * b == 2, v[:2]), lambda v: v[0] * v[1] == 2),
    (lambda v: qs.inverse(v, [2, 0, 1]), lambda v: v == (1, 2, 0)),
    (lambda v: qs.diffn(v, [0, 0, 1], 2, 1), lambda v: abs(v[0] - v[1]) >= 2),
    (lambda v: qs.regular(v, {("a", -1): "a", ("a", 2): "b", ("b", 2): "b"}, "a", ["b"]), lambda v: v in RISING),
    (lambda v: qs.no_overlap(v[:2], 2, present=[v[2] > 0, 1]), lambda v: v[2] <= 0 or abs(v[0] - v[1]) >= 2),
    (
        lambda v: qs.cumulative(v[:2], 2, 3, 4, present=v[:2] > v[2]),
        lambda v: min(v[:2]) <= v[2] or abs(v[0] - v[1]) > 1,
    ),
    (lambda v: (v[0] > 0).implies(qs.all_different(v)), lambda v: v[0] <= 0 or len(set(v)) == 3),
    (lambda v: ~qs.satisfies(lambda a: a > 1, v[:1]) & ~qs.circuit(v), lambda v: v[0] <= 1 and v != (1, 2, 0)),
    (lambda v: qs.maximum(v) - qs.minimum(v) == 2, lambda v: max(v) - min(v) == 2),
    (lambda v: qs.element([v[0], 1], v[1]) == v[2], lambda v: v[1] in (0, 1) and [v[0], 1][v[1]] == v[2]),
    (lambda v: v[0].among([1, 3]).implies(~(v[1] > 0)), lambda v: v[0] not in (1, 3) or v[1] <= 0),
]


@pytest.mark.parametrize(("state", "holds"), [*GLOBALS, *[(lambda v, rule=rule: rule(*v),) * 2 for rule in RULES]])
def test_solutions_are_those_of_brute_force(state, holds):
    def is_solution(values):
        try:
            return holds(values)
        except ZeroDivisionError:
            return False

    model = qs.Model()
    variables = model.int_vars(3, -3, 3)
    model.add(state(variables))
    expected = filter(is_solution, itertools.product(range(-3, 4), repeat=3))
    assert sorted(tuple(solution[variables]) for solution in qs.solutions(model)) == list(expected)


def test_an_optimum_survives_pickling_and_is_verified():
    model = qs.Model()
    taken = model.bool_vars(4)
    model.add(numpy.dot([5, 4, 6, 3], taken) <= 10)
    model.maximize(worth := sum(value * take for value, take in zip([10, 40, 30, 50], taken, strict=True)))
    answer = pickle.loads(pickle.dumps(qs.solve(model)))
    assert (answer.bound, answer.gap) == (90, 0)
    assert (answer.best, answer.optimal, answer.solution[worth], answer.solution[taken]) == (90, True, 90, [0, 1, 0, 1])
    qs.verify(model, answer.solution)
    with pytest.raises(ValueError, match=r"constraint 1, from line \d+, which is a comparison"):
        qs.verify(model, dict.fromkeys(taken, 1))


@pytest.mark.parametrize("rule", RULES)
def test_a_solution_gives_any_expression_its_value_and_leaves_the_model_alone(rule):
    model = qs.Model()
    variables = model.int_vars(3, -3, 3)
    for solution in qs.solutions(model):
        if (values := solution[variables])[1] != 0:
            assert solution[rule(*variables)] == rule(*values)
    assert qs.count(model).count == 7**3


def test_a_long_chain_of_conditions_needs_no_deep_recursion():
    model = qs.Model()
    bits = model.bool_vars(1500)
    model.add(functools.reduce(operator.and_, bits))
    assert qs.solve(model).solution[bits] == [1] * 1500


def test_mistakes_are_explained():
    model = qs.Model()
    x, stranger = model.int_var(0, 9), qs.Model().int_var(0, 9)
    with pytest.raises(ValueError, match="no truth value"):
        model.add(1 < x < 5)
    with pytest.raises(ValueError, match="another model"):
        model.add(stranger == 1)
    with pytest.raises(TypeError):
        model.add(x <= 0.5)
    model.add(qs.satisfies(lambda value: 1 / value, [x]))
    for verb in (qs.solve, qs.count, lambda model: next(qs.solutions(model))):
        with pytest.raises(ZeroDivisionError):
            verb(model)


def test_a_guard_keeps_the_case_that_it_guards():
    model = qs.Model()
    x, y = model.int_var(0, 6), model.int_var(0, 3)
    model.add((y == 0) | (x % y == 0), (x < 3).implies(qs.element([4, 0, 6], x) > 0))
    pairs = itertools.product(range(7), range(4))
    assert qs.count(model).count == sum((b == 0 or a % b == 0) and a != 1 for a, b in pairs)
    model.minimize(y)
    assert qs.solve(model).best == 0


def test_only_what_is_added_and_the_last_objective_constrain():
    model = qs.Model()
    x, y = model.int_var(0, 6), model.int_var(0, 3)
    with pytest.raises(TypeError):
        model.add(x // y == 1, "a mistake")
    qs.verify(model, {x: 4, y: 2, x // y: 2})
    with pytest.raises(ValueError, match="is 2, and not 3"):
        qs.verify(model, {x: 4, y: 2, x // y: 3})
    assert qs.count(model).count == 28
    model.maximize(qs.element([1, 2, 3], x))
    assert qs.solve(model).best == 3
    model.maximize(x)
    assert qs.solve(model).best == 6


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda model: pickle.loads(pickle.dumps(model))])
def test_a_copy_has_the_same_variables_and_goes_its_own_way(duplicate):
    model = qs.Model()
    x = model.int_var(0, 3)
    model.add(functools.reduce(lambda top, _: qs.maximum([top, x]), range(5000), x) >= 1)
    twin = duplicate(model)
    mine, theirs = model.bool_var(), twin.int_var(0, 9)
    twin.add(duplicate(x) == 1)
    assert (qs.count(model).count, qs.count(twin).count, qs.solve(twin).solution[x]) == (6, 10, 1)
    for mistake in (lambda: twin.add(mine), lambda: mine + theirs, lambda: qs.solve(model).solution[theirs]):
        with pytest.raises(ValueError, match="another model"):
            mistake()


@pytest.mark.parametrize(
    ("state", "words"),
    [
        (lambda xs: list(xs) != 0, "plain True"),
        (lambda xs: qs.all_different(xs + xs), "join them or add them"),
        (lambda xs: qs.element(xs + [0], xs[0]) > 0, "join them or add them"),
        (lambda xs: xs + xs[:2] == 0, "join them or add them"),
        (lambda xs: (xs[0] > 0).implies([xs[1], xs[2]] == 0), "plain False"),
        (lambda xs: qs.any_of([xs[0] > 0, [xs[1], xs[2]] != 0]), "plain True"),
        (lambda xs: tuple(xs) == 0, "plain False"),
        (lambda xs: pandas.Series(xs) != 0, "no truth value"),
        (lambda xs: (pandas.DataFrame({"x": xs}) == 1).sum() >= xs[0], "no truth value"),
        (lambda xs: dict(enumerate(x > 0 for x in xs)), "its keys"),
        (lambda xs: qs.all_different(dict(enumerate(xs))), "its keys"),
        (lambda xs: qs.maximum(dict(enumerate(xs))) > 0, "its keys"),
        (lambda xs: qs.element({0: 10, 1: 50}, xs[0]) > 0, "its keys"),
        (lambda xs: qs.bin_packing(xs, {0: 5, 1: 5, 2: 5}, [15]), "its keys"),
        (lambda xs: qs.table(xs, pandas.DataFrame([[1, 2, 3]])), "column names"),
        (lambda xs: qs.element(pandas.Series([5, 7], index=[1, 0]), xs[0]) > 0, "its index"),
        (lambda xs: qs.circuit(set(xs)), "no order"),
        (lambda xs: 0.5 * xs[0] <= 1, "only integers"),
        (lambda xs: xs[0] / 2 <= 1, "only integers"),
    ],
)
def test_what_python_would_read_as_something_else_is_refused(state, words):
    model = qs.Model()
    with pytest.raises((TypeError, ValueError), match=words):
        model.add(state(model.int_vars(3, 0, 3)))


def test_constants_and_numpy_booleans_are_operands():
    model = qs.Model()
    stocked, xs = numpy.array([5, 0, 2]) > 0, model.int_vars(3, 0, 2)
    model.add(sum(flag * x for flag, x in zip(stocked, xs, strict=True)) >= qs.maximum([1, 3]))
    model.add(stocked[1] | (xs[1] < qs.element(pandas.Series([7, 2]), 1)), qs.all_different([1, 2]), qs.all_of([True]))
    assert qs.count(model).count == 3 * 2
    assert qs.solve(model).solution[{"sum": xs[0] + xs[2] >= 3, "all": [7, [xs[1] * 0]]}] == {"sum": 1, "all": [7, [0]]}


def test_an_answer_that_is_past_the_limits_says_so():
    model = qs.Model()
    x = model.int_var(10**9, 10**9 + 1)
    model.add(x * x > 0, x * x % 2 == 1)
    answer = qs.solve(model)
    assert (answer.status, answer.stop) == ("unknown", "range") and "±10^15" in answer.reason
