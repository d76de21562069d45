"""Numbers and collections from the caller. What Python would silently read as something else is refused."""

import math
import operator
from collections.abc import Iterable, Mapping, Set
from typing import SupportsIndex, TypeVar

import numpy
from numpy.typing import NDArray

from ._nodes import Node

T = TypeVar("T")
# What can be handed to the native half, which knows the limits.
_LARGEST = 2**62


def whole(number: SupportsIndex | numpy.bool_) -> int:
    """A number that a model can hold."""
    if type(number) is int and -_LARGEST <= number <= _LARGEST:
        return number
    try:
        exact = int(number) if isinstance(number, numpy.bool_) else operator.index(number)
    except TypeError:
        raise TypeError(_why_not_whole(number)) from None
    if abs(exact) > _LARGEST:
        raise ValueError(f"a number of {exact.bit_length()} bits is past the limit of a model")
    return exact


def integers(numbers: object) -> NDArray[numpy.int64]:
    """One such number, or any array of them."""
    own = numpy.asarray(listed(numbers, in_order=True) if hasattr(numbers, "keys") else numbers)  # type: ignore[arg-type]
    if own.size and not numpy.can_cast(own.dtype, numpy.int64):
        if any(map(is_missing, own.flat)):
            raise ValueError("an entry is missing where a number is wanted")
        return numpy.array([whole(number) for number in own.ravel().tolist()], numpy.int64).reshape(own.shape)
    return own.astype(numpy.int64)


def is_missing(cell: object) -> bool:
    """Whether it is None, or stands for a gap in numpy or pandas."""
    return cell is None or (isinstance(cell, float) and math.isnan(cell)) or type(cell).__name__ == "NAType"


def _why_not_whole(thing: object) -> str:
    if isinstance(thing, Node):
        return f"{thing!r} stands where a fixed integer must"
    if isinstance(thing, Iterable) and not isinstance(thing, str):
        return f"one integer or expression is wanted, and not a whole {type(thing).__name__}; take its entries in turn"
    if hasattr(thing, "__float__"):
        return (
            f"a model has only integers, and {thing} is a {type(thing).__name__}; "
            "multiply through by a common factor, as in x <= 2 * y for 0.5 * x <= y, and convert with int() or "
            ".astype(int)"
        )
    return f"{thing!r} is neither an integer nor an expression"


def listed(things: Iterable[T], *, in_order: bool = False) -> list[T]:
    """The entries of a collection. `in_order` says that their positions have a meaning."""
    name = type(things).__name__
    if isinstance(things, Mapping):
        raise TypeError(f"a {name} would be read as its keys; give its values(), or a list in the order that you mean")
    if hasattr(things, "columns"):
        raise TypeError(f"a {name} would be read as its column names; give one column, or its to_numpy()")
    if isinstance(things, str | bytes) or not isinstance(things, Iterable):
        raise TypeError(f"a list is wanted, and not a single {name}")
    if in_order and isinstance(things, Set):
        raise TypeError(f"a {name} has no order; give a list")
    entries = list(things)
    if in_order and hasattr(things, "keys") and list(things.keys()) != list(range(len(entries))):
        raise TypeError(f"a {name} would be read by position, and not by its index; give its tolist() if you mean that")
    return entries
