"""numpy's own functions on arrays of expressions."""

import operator
from collections.abc import Callable
from typing import Any

import numpy

from ._arrays import Array, array, conditions
from ._nodes import Block


def _joined(function: Callable[..., Any], parts: Any, *given: Any, **options: Any) -> Array:
    """What `function` makes of several arrays, by what it makes of their places."""
    own = [array(part)._settled() for part in parts]
    ends = numpy.cumsum([part.size for part in own])
    places = [numpy.arange(end - part.size, end).reshape(part.shape) for part, end in zip(own, ends, strict=True)]
    block = Block("join", [part._flat() for part in own])
    return Array(block, function(places, *given, **options), all(part._is_truth for part in own))


def _paired(x: Array, y: Array) -> Array:
    return _joined(lambda places: numpy.stack(numpy.broadcast_arrays(*places)), [x, y])


def _where(condition: Any, x: Any, y: Any) -> Array:
    chosen, x, y = conditions(condition), array(x), array(y)
    # Between fixed numbers it is a sum, which the bounds see through.
    is_fixed = all(not own._block._lineage for own in (x, y))
    return y + chosen * (x - y) if is_fixed else chosen._number("where", chosen, x, y)


def _diff(x: Array, n: int = 1, axis: int = -1) -> Array:
    for _ in range(n):
        x = x._view(numpy.delete(x._places, 0, axis)) - x._view(numpy.delete(x._places, -1, axis))
    return x


UFUNCS: dict[numpy.ufunc, Callable[..., Any]] = {
    numpy.add: lambda x, y: x._number("+", x, y),
    numpy.subtract: operator.sub,
    numpy.multiply: operator.mul,
    numpy.true_divide: operator.truediv,
    numpy.floor_divide: operator.floordiv,
    numpy.remainder: operator.mod,
    numpy.power: operator.pow,
    numpy.matmul: operator.matmul,
    numpy.negative: operator.neg,
    numpy.absolute: abs,
    numpy.maximum: lambda x, y: _paired(x, y).max(axis=0),
    numpy.minimum: lambda x, y: _paired(x, y).min(axis=0),
    numpy.equal: operator.eq,
    numpy.not_equal: operator.ne,
    numpy.less: operator.lt,
    numpy.less_equal: operator.le,
    numpy.greater: operator.gt,
    numpy.greater_equal: operator.ge,
    **dict.fromkeys([numpy.bitwise_and, numpy.logical_and], operator.and_),
    **dict.fromkeys([numpy.bitwise_or, numpy.logical_or], operator.or_),
    **dict.fromkeys([numpy.bitwise_xor, numpy.logical_xor], operator.xor),
    **dict.fromkeys([numpy.invert, numpy.logical_not], operator.invert),
}
_OWN: dict[str, Callable[..., Any]] = {
    **{name: getattr(Array, name.removeprefix("a")) for name in ("sum", "max", "min", "amax", "amin")},
    "any": Array.any,
    "all": Array.all,
    "dot": lambda x, y: array(x) @ y,
    "where": _where,
    "diff": _diff,
}
_JOINING = {"concatenate", "stack", "hstack", "vstack", "column_stack"}
_MOVING = {
    "broadcast_to", "delete", "diagonal", "expand_dims", "flip", "fliplr", "flipud", "moveaxis", "ravel", "repeat",
    "reshape", "roll", "rot90", "sliding_window_view", "squeeze", "swapaxes", "take", "tile", "transpose",
}  # fmt: skip


def call(function: Callable[..., Any], given: tuple[Any, ...], options: dict[str, Any]) -> Any:
    name = function.__name__
    if name in _OWN:
        return _OWN[name](*given, **options)
    if name in _JOINING:
        return _joined(function, *given, **options)
    if name in _MOVING and given and isinstance(first := given[0], Array):
        return first._view(function(first._settled()._places, *given[1:], **options))._or_entry()
    # The rest work entry by entry, where they need only arithmetic.
    result = function(*(numpy.asarray(own) if isinstance(own, Array) else own for own in given), **options)
    return array(result) if isinstance(result, numpy.ndarray) else result
