"""Python's operators, which expressions and arrays of them share."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Generic, NoReturn, SupportsIndex, TypeVar

from ._arguments import listed, whole

N = TypeVar("N")
C = TypeVar("C")


class Operators(Generic[N, C]):
    """Arithmetic gives an `N`, and a comparison a `C`."""

    __slots__ = ()
    # With these, numpy and pandas leave their operators to us.
    __array_priority__ = 100
    __pandas_priority__ = 5000

    def _number(self, kind: str, *operands: Any) -> N:
        raise NotImplementedError

    def _condition(self, kind: str, *operands: Any, data: object = None) -> C:
        raise NotImplementedError

    def __add__(self, other: Any) -> N:
        return self._number("+", self, other)

    def __radd__(self, other: Any) -> N:
        return self._number("+", self, other)

    def __sub__(self, other: Any) -> N:
        return self._number("-", self, other)

    def __rsub__(self, other: Any) -> N:
        return self._number("-", other, self)

    def __neg__(self) -> N:
        return self * -1

    def __mul__(self, other: Any) -> N:
        return self._number("*", other, self)

    __rmul__ = __mul__

    def __mod__(self, other: Any) -> N:
        return self._number("%", self, other)

    def __rmod__(self, other: Any) -> N:
        return self._number("%", other, self)

    def __floordiv__(self, other: Any) -> N:
        return self._number("//", self, other)

    def __rfloordiv__(self, other: Any) -> N:
        return self._number("//", other, self)

    def __truediv__(self, other: object) -> NoReturn:
        raise TypeError("a model has only integers; multiply through, or write // to round down")

    __rtruediv__ = __truediv__

    def __pow__(self, other: Any) -> N:
        return self._number("**", self, other)

    def __rpow__(self, other: Any) -> N:
        return self._number("**", other, self)

    def __abs__(self) -> N:
        return self._number("abs", self)

    def __eq__(self, other: Any) -> C:  # type: ignore[override]
        return self._condition("==", self, other)

    def __ne__(self, other: Any) -> C:  # type: ignore[override]
        return self._condition("!=", self, other)

    def __le__(self, other: Any) -> C:
        return self._condition("<=", self, other)

    def __lt__(self, other: Any) -> C:
        return self._condition("<", self, other)

    def __ge__(self, other: Any) -> C:
        return self._condition(">=", self, other)

    def __gt__(self, other: Any) -> C:
        return self._condition(">", self, other)

    def among(self, values: Iterable[SupportsIndex]) -> C:
        """That it is one of these values."""
        return self._condition("among", self, data=[whole(value) for value in listed(values)])


class Logic(Generic[C]):
    """The operators on what is true or false."""

    __slots__ = ()

    def _junction(self, kind: str, *operands: Any) -> C:
        raise NotImplementedError

    def __invert__(self) -> C:
        return self._junction("~", self)

    def __and__(self, other: Any) -> C:
        return self._junction("&", self, other)

    def __or__(self, other: Any) -> C:
        return self._junction("|", self, other)

    def __xor__(self, other: Any) -> C:
        return self._junction("!=", self, other)

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__

    def implies(self, other: Any) -> C:
        """That `other` holds wherever this does."""
        return self._junction("|", ~self, other)
