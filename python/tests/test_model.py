"""Models against Python's own arithmetic."""

import functools
import itertools
import operator
import pickle

import numpy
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
GLOBALS = [
    (lambda v: qs.all_different(v), lambda v: len(set(v)) == 3),
    (lambda v: qs.circuit(v), lambda v: v in [(1, 2, 0), (2, 0, 1)]),
    (lambda v: qs.table(v, [(1, 2, 3), (9, 0, 0)]), lambda v: v == (1, 2, 3)),
    (lambda v: qs.cardinality(v, {0: 2}), lambda v: v.count(0) == 2),
    (lambda v: qs.bin_packing(v[:2], [1, 2], [v[2], 2]), lambda v: v == (0, 1, 1)),
    (lambda v: qs.cumulative(v, [2] * 3, [1] * 3, 1), lambda v: min(numpy.diff(sorted(v))) >= 2),
    (lambda v: qs.satisfies(lambda a, b: a * b == 2, v[:2]), lambda v: v[0] * v[1] == 2),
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
    assert (answer.best, answer.optimal, answer.solution[worth], answer.solution[taken]) == (90, True, 90, [0, 1, 0, 1])
    qs.verify(model, answer.solution)
    with pytest.raises(ValueError, match=r"constraint 1, from line \d+, which is a linear constraint"):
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
    with pytest.raises(TypeError, match="no truth value"):
        model.add(1 < x < 5)
    with pytest.raises(ValueError, match="another model"):
        model.add(stranger == 1)
    with pytest.raises(TypeError):
        model.add(x <= 0.5)
    model.add(qs.satisfies(lambda value: 1 / value, [x]))
    for verb in (qs.solve, qs.count, lambda model: next(qs.solutions(model))):
        with pytest.raises(ZeroDivisionError):
            verb(model)
