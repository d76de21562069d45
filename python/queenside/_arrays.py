"""Arrays of expressions. numpy moves their places about, and the native half builds all entries in one call."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Set
from typing import Any, NoReturn, TypeAlias

import numpy
from numpy.typing import NDArray

from ._arguments import integers, listed
from ._expressions import Condition, Expression, operand, refuse_number, refuse_plain
from ._nodes import Block, Node
from ._operators import Logic, Operators

Axis: TypeAlias = int | tuple[int, ...] | None
Places: TypeAlias = NDArray[numpy.int64]

_MOST_SHOWN = 50
_JOINED_OR_ADDED = (
    "on lists of variables, + might join them or add them. Write [*x, *y] to join them, and queenside.array(x) + y "
    "to add them entry by entry"
)


class Array(Operators["Array", "Array"], Logic["Array"]):
    """Expressions or conditions in a shape: indexed, sliced, broadcast, compared and summed as in numpy.

    `Model.int_vars`, `Model.bool_vars` and `array` make one. `Model.add` demands each entry of an array of conditions.
    """

    __slots__ = ("_block", "_entries", "_is_doubtful", "_is_list", "_is_truth", "_is_whole", "_places")

    def __init__(self, block: Block, places: Places | tuple[int, ...], is_truth: bool, is_list: bool = False) -> None:
        """With a shape for `places`, it has the whole block in order."""
        self._block, self._is_truth, self._is_whole = block, is_truth, isinstance(places, tuple)
        self._places: Places = numpy.arange(math.prod(places)).reshape(places) if isinstance(places, tuple) else places
        # Whether it was made by a count, as a list is; and whether it is the sum of two such, which might be a join.
        self._is_list, self._is_doubtful = is_list, False
        # Models in loops go through the same row again and again.
        self._entries: list[Any] | None = None

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(self._places.shape)

    @property
    def ndim(self) -> int:
        return self._places.ndim

    @property
    def size(self) -> int:
        return self._places.size

    @property
    def T(self) -> Array:
        return self._view(self._places.T)

    def transpose(self, *axes: Any) -> Array:
        return self._view(self._places.transpose(*axes))

    def reshape(self, *shape: Any) -> Array:
        return self._view(self._places.reshape(*shape))

    def ravel(self) -> Array:
        return self.reshape(-1)

    flatten = ravel

    def diagonal(self, offset: int = 0, axis1: int = 0, axis2: int = 1) -> Array:
        return self._view(self._places.diagonal(offset, axis1, axis2))

    def tolist(self) -> Any:
        return numpy.asarray(self).tolist()

    def sum(self, axis: Axis = None, *, keepdims: bool = False) -> Any:
        return self._reduce("sum", axis, keepdims)

    def max(self, axis: Axis = None, *, keepdims: bool = False) -> Any:
        return self._reduce("maximum", axis, keepdims)

    def min(self, axis: Axis = None, *, keepdims: bool = False) -> Any:
        return self._reduce("minimum", axis, keepdims)

    def any(self, axis: Axis = None, *, keepdims: bool = False) -> Any:
        """That some entry holds, or is not 0."""
        return self._reduce("any_of", axis, keepdims)

    def all(self, axis: Axis = None, *, keepdims: bool = False) -> Any:
        """That every entry holds, or is not 0."""
        return self._reduce("all_of", axis, keepdims)

    def __matmul__(self, other: Any) -> Any:
        return _product(self, array(other))

    dot = __matmul__

    def __rmatmul__(self, other: Any) -> Any:
        return _product(array(other), self)

    def __len__(self) -> int:
        return len(self._settled()._places)

    def __getitem__(self, key: Any) -> Any:
        """An expression as an index gives the `element` there."""
        if type(key) is int and self.ndim == 1:
            return self._entry(self._settled()._places.item(key))
        if isinstance(key, Expression | Array) and self.ndim == 1:
            indices = array(key)
            return Array(Block("element", (self._flat(), indices._flat())), indices.shape, False)._or_entry()
        keys = key if isinstance(key, tuple) else (key,)
        if any(isinstance(part, Expression | Array) for part in keys):
            if len(keys) != self.ndim or any(isinstance(part, slice) for part in keys):
                raise TypeError("beside a variable as an index, every dimension needs an index, and no slice")
            return array(
                numpy.frompyfunc(self._element, self.ndim, 1)(*(numpy.array(it, object) for it in keys))
            )._or_entry()
        places = self._settled()._places[key]
        if isinstance(places, numpy.ndarray):
            return Array(self._block, places, self._is_truth, self._is_list and isinstance(key, slice))._or_entry()
        return self._entry(int(places))

    def __iter__(self) -> Iterator[Any]:
        places = self._settled()._places
        if self.ndim != 1:
            return map(self._view, places)
        if self._entries is None:
            self._entries = [*map(self._entry, places.tolist())]
        return iter(self._entries)

    def __add__(self, other: Any) -> Array:
        if not (_passes_for_list(self) and _passes_for_list(other)):
            return self._number("+", self, other)
        length = other.size if isinstance(other, Array) else len(other)
        if length not in (1, self.size) and self.size != 1:
            raise ValueError(f"the shapes {self.shape} and ({length},) do not fit; {_JOINED_OR_ADDED}")
        added = self._number("+", self, other)
        added._is_doubtful = True
        return added

    def __radd__(self, other: Any) -> Array:
        # Python then lets `variables += x` extend the list.
        is_joined = self._is_list and isinstance(other, list) and all(isinstance(own, Node) for own in other)
        return NotImplemented if is_joined else self + other

    def __bool__(self) -> NoReturn:
        raise ValueError("an array has no truth value until the model is solved. Give it to model.add, or take its len")

    __hash__ = object.__hash__

    def __repr__(self) -> str:
        if self.size > _MOST_SHOWN or self._is_doubtful:
            return f"<an array of shape {self.shape}>"
        return repr(self.tolist())

    def _fingerprint(self) -> object:
        return self._flat()._fingerprint(), self.shape

    def __array__(self, dtype: object = None, copy: object = None) -> NDArray[Any]:
        entries = numpy.empty(self.size, object)
        entries[:] = [*map(self._entry, self._settled()._places.ravel().tolist())]
        return entries.reshape(self.shape)

    def __array_ufunc__(self, ufunc: numpy.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        from ._numpy import UFUNCS  # They are built on arrays.

        own = UFUNCS.get(ufunc) if method == "__call__" and not options else None
        return NotImplemented if own is None else own(*map(array, inputs))

    def __array_function__(self, function: Callable[..., Any], _types: object, given: Any, options: Any) -> Any:
        from ._numpy import call  # They are built on arrays.

        return call(function, given, options)

    def _element(self, *indices: Any) -> Any:
        """The entry at an index for each dimension. The fixed ones first cut the array down."""
        rest = self[tuple(slice(None) if isinstance(it, Expression) else it for it in indices)]
        place, *inner = [it for it in indices if isinstance(it, Expression)]
        for index, length in zip(inner, rest.shape[1:], strict=True):
            # Past its own dimension an index is undefined, and does not reach the next row.
            place = place * length + array(numpy.arange(length))[index]
        return rest.ravel()[place]

    def _settled(self) -> Array:
        """Itself, unless it could not be told from two joined lists here."""
        if self._is_doubtful:
            raise TypeError(_JOINED_OR_ADDED)
        return self

    def _view(self, places: Places) -> Array:
        return Array(self._block, places, self._is_truth)

    def _flat(self, shape: tuple[int, ...] | None = None) -> Block:
        """Its entries row by row, spread to `shape`. An operator takes a lone one as it is."""
        is_spread = shape not in (None, self.shape) and self.size != 1
        if self._is_whole and not is_spread:
            return self._block
        places = numpy.broadcast_to(self._places, shape) if shape and is_spread else self._places
        return Block("take", (self._block,), places.tobytes())

    def _entry(self, place: int) -> Any:
        block = self._block
        if (entry := block.entries.get(place)) is None:
            kind = Condition if self._is_truth else Expression
            if block._kind in ("ints", "bools"):
                entry = kind(block._kind[:-1], (), block._data[0] + place, block._lineage)
            else:
                entry = kind("take", (block,), numpy.int64(place).tobytes())
            block.entries[place] = entry
        return entry

    def _or_entry(self) -> Any:
        return self if self.ndim else self._entry(int(self._places))

    def _each(self, kind: str, operands: tuple[Any, ...], is_truth: bool, data: object = None) -> Array:
        own = [*map(array, operands)]
        shape = broadcast(*own)
        return Array(Block(kind, [part._flat(shape) for part in own], data), shape, is_truth)

    def _number(self, kind: str, *operands: Any) -> Array:
        return self._each(kind, operands, False)

    def _condition(self, kind: str, *operands: Any, data: object = None) -> Array:
        return self._each(kind, operands, True, data)

    def _junction(self, kind: str, *operands: Any) -> Array:
        return self._each(kind, tuple(map(conditions, operands)), True)

    def _reduce(self, kind: str, axis: Axis, keepdims: bool) -> Any:
        axes = tuple(range(self.ndim)) if axis is None else axis if isinstance(axis, tuple) else (axis,)
        moved = numpy.moveaxis(self._places, axes, range(self.ndim - len(axes), self.ndim))
        shape = moved.shape[: self.ndim - len(axes)]
        if kind in ("maximum", "minimum") and 0 in moved.shape[len(shape) :]:
            raise ValueError(f"there is no {kind} of nothing")
        rows = Block(kind, ((self if axis is None else self._view(moved))._flat(),), math.prod(shape))
        reduced = Array(rows, shape, kind.endswith("_of"))
        return reduced._view(numpy.expand_dims(reduced._places, axes)) if keepdims else reduced._or_entry()


def _passes_for_list(thing: object) -> bool:
    return isinstance(thing, list) or (isinstance(thing, Array) and (thing._is_list or thing._is_doubtful))


def array(entries: Any) -> Array:
    """An array of expressions and integers, from nested lists or a numpy array."""
    if isinstance(entries, Array):
        return Array(entries._block, entries._places, entries._is_truth) if entries._is_list else entries
    if hasattr(entries, "keys") or isinstance(entries, Mapping | Set | Iterator):
        entries = listed(entries, in_order=True)
    if isinstance(entries, numpy.ndarray) and entries.dtype != object:
        return Array(Block("numbers", (), integers(entries).tobytes()), entries.shape, entries.dtype == bool)
    table = numpy.array(entries, object)
    flat = table.ravel().tolist()
    is_truth = all(isinstance(entry, Condition | numpy.bool_) for entry in flat)
    return Array(Block("join", [*map(operand, flat)]), table.shape, is_truth)


def conditions(entries: Any) -> Array:
    if isinstance(entries, bool):
        refuse_plain(entries)
    if not (own := array(entries))._is_truth:
        refuse_number("an array of numbers" if own.ndim else type(entries).__name__)
    return own


def broadcast(*arrays: Array | NDArray[Any]) -> tuple[int, ...]:
    try:
        return tuple(numpy.broadcast_shapes(*(own.shape for own in arrays)))
    except ValueError:
        raise ValueError(f"the shapes {' and '.join(str(own.shape) for own in arrays)} do not fit") from None


def column(things: Any, *, in_order: bool = False) -> Array:
    """A list of expressions. Where their positions have no meaning, an array may have any shape."""
    if not isinstance(things, Array):
        entries = [*map(operand, listed(things, in_order=in_order))]
        return Array(Block("join", entries), (len(entries),), False)
    if in_order and things.ndim != 1:
        raise ValueError(f"a list is wanted, and not an array of shape {things.shape}; take a row, or its ravel()")
    return things._settled()


def _product(left: Array, right: Array) -> Any:
    if not (left.ndim and right.ndim) or left.shape[-1] != right.shape[-min(right.ndim, 2)]:
        raise ValueError(f"the shapes {left.shape} and {right.shape} do not fit a product")
    if right.ndim == 1:
        return (left * right).sum(axis=-1)
    rows = left._view(left._places[..., None])
    return (rows * (right if left.ndim == 1 else right._view(right._places[..., None, :, :]))).sum(axis=-2)
