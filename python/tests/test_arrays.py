"""Arrays of variables against numpy on their values."""

import pickle

import numpy
import pandas
import pytest
from numpy.lib.stride_tricks import sliding_window_view

import queenside as qs

X, Y = numpy.arange(12).reshape(3, 4) * 7 % 11 - 4, numpy.array([3, -1, 2, 5])

# Each means the same for variables and for numbers.
FORMULAS = [
    lambda x, y: x + y - 2 * x[::-1],
    lambda x, y: (X * x - Y) // y + x % 3 + abs(-x) ** 2,
    lambda x, y: Y[:3, None] <= x,
    lambda x, y: (x > 0) & (y != 2) | ~(x == y) ^ (X > 1),
    lambda x, y: x[1, 2] * Y + (Y < y[0]) + (x[0, 0] > y),
    lambda x, y: x.sum(axis=0) + x.max(axis=-1).sum() + x.min(),
    lambda x, y: x.reshape(2, 3, 2).sum(axis=(0, 2), keepdims=True),
    lambda x, y: (x > 4).any(axis=1) | (x.T > -4).all(axis=0),
    lambda x, y: x[[0, 2], 1:3][..., None] + x[X > 3],
    lambda x, y: x[:, :0].sum(axis=1) + x.diagonal(),
    lambda x, y: x @ y + X @ y + x.dot(Y) + (y @ x.T),
    lambda x, y: (x @ x.T) + numpy.dot(X, x.T),
    lambda x, y: sliding_window_view(x, 2, axis=1).sum(axis=2) + numpy.diff(x),
    lambda x, y: numpy.concatenate([numpy.roll(x, 1, axis=1), numpy.stack([y, Y])]),
    lambda x, y: numpy.where(x > y, x, 7) + numpy.maximum(x, Y) - numpy.sum(x, axis=0),
    lambda x, y: numpy.cumsum(y) + y[x[0, 2] + 2] + sum(x),
    lambda x, y: y * pandas.Series(Y).to_numpy() + [1, 2, 3, 4],
]


@pytest.mark.parametrize("formula", FORMULAS)
def test_an_array_has_numpys_values_in_a_solution_and_in_a_constraint(formula):
    model, expected = qs.Model(), formula(X, Y).astype(int)
    x, y = model.int_vars((3, 4), X, X), model.int_vars((4,), Y, Y)
    results = model.int_vars(expected.shape, -999, 999)
    model.add(results == formula(x, y))
    model, own, results = pickle.loads(pickle.dumps((model, formula(x, y), results)))
    solution = qs.solve(model).solution
    assert solution[own].tolist() == solution[results].tolist() == expected.tolist()


def test_a_count_gives_what_a_list_does():
    model, every = qs.Model(), []
    x = model.bool_vars(3)
    every += x
    model.add(x.implies(numpy.array([True, False, False])), x[0], qs.element([4, 0], x) >= 0)
    assert {x[1]: "kept"}[every[1]] == "kept"
    assert qs.solve(model).solution[x[:2]] == [1, 0]


@pytest.mark.parametrize(
    ("state", "words"),
    [
        (lambda model, x: x + x.T, r"shapes \(3, 4\) and \(4, 3\)"),
        (lambda model, x: x @ x, "do not fit a product"),
        (lambda model, x: model.add(x), "not a condition"),
        (lambda model, x: model.add((x > 0) & x), "not a condition"),
        (lambda model, x: x * (X / 2), "only integers"),
        (lambda model, x: x[0] * pandas.Series(Y, index=[3, 2, 1, 0]), "its index"),
        (lambda model, x: pandas.Series(Y, index=[3, 2, 1, 0]) * x[0], "its index"),
        (lambda model, x: model.minimize(x), "sum it"),
        (lambda model, x: qs.circuit(x), "shape"),
        (lambda model, x: qs.no_overlap(x[0], 1, present=x[:, 0] > 0), "4 starts have 3"),
        (lambda model, x: model.int_vars((2, 3), 0, Y), "shapes"),
        (lambda model, x: model.int_vars((10**6, 10**6), 0, 1), "shape cannot be"),
        (lambda model, x: model.prefer(x > 0, weight=[1, 2]), "shapes"),
        (lambda model, x: model.prefer(x[0] > 0, weight=Y), "-1 is negative"),
        (lambda model, x: x + qs.Model().bool_vars(4), "another model"),
        (lambda model, x: 0 < x < 2, "no truth value"),
    ],
)
def test_mistakes_name_their_cause(state, words):
    model = qs.Model()
    with pytest.raises((TypeError, ValueError), match=words):
        state(model, model.int_vars((3, 4), 0, 5))


def test_a_sum_that_may_be_a_join_stays_in_doubt():
    model = qs.Model()
    x, y, z = (model.int_vars(2, 0, 5) for _ in range(3))
    for doubtful in (x + y + z, x + (y + z), [0] + x + [0], x + [y[0]] + y):
        with pytest.raises(TypeError, match="might join them"):
            qs.all_different(doubtful)


def test_the_branch_that_is_not_taken_may_be_undefined():
    model = qs.Model()
    x = model.int_vars((3,), 0, 2)
    model.add(x == [0, 1, 2], numpy.where(x > 0, 4 // x, -1) == [-1, 4, 2])
    assert qs.solve(model).solution[numpy.where(x > 1, [5, 6, 7], 1)].tolist() == [1, 1, 7]


def test_variables_index_any_dimensions_and_never_the_next_row():
    model, table = qs.Model(), qs.array([[1, 2, 3], [4, 5, 6]])
    row, columns = model.int_var(0, 5), model.int_vars((2,), 0, 5)
    model.add(table[row, columns[0]] == 4, table[numpy.arange(2), columns] == [1, 6])
    assert [(own[row], *own[columns]) for own in qs.solutions(model)] == [(1, 0, 2)]
