"""The other built-in problems, from Python's own data or from the files that the command reads."""

from __future__ import annotations

import math
import numbers
import operator
import re
from collections.abc import Hashable, Iterable, Mapping
from decimal import Decimal, InvalidOperation
from fractions import Fraction
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, cast

import numpy
from numpy.typing import NDArray

from . import _arguments, _core
from ._problem import File, Problem, Selection, in_range, labels
from ._reading import LedgerReading, TextReading, reading

if TYPE_CHECKING:
    from typing_extensions import Unpack

Amount: TypeAlias = int | float | Decimal | str
Square: TypeAlias = tuple[int, int]


def _squares(squares: Iterable[Square]) -> list[Square]:
    return [(row, column) for row, column in squares]


class Queens(Problem[NDArray[numpy.uint32]]):
    """`n` queens, or the puzzle in a file. A solution is the column of each row, from 0.

    `given` and `blocked` are squares as (row, column). `fundamental` counts boards up to symmetry.
    `start` and `pick` are those of the method `min-conflicts`.
    """

    @in_range
    def __init__(
        self,
        n: int | File,
        *,
        given: Iterable[Square] = (),
        blocked: Iterable[Square] = (),
        torus: bool = False,
        no_three_in_line: bool = False,
        fundamental: bool = False,
        start: Literal["greedy", "random", "same-column"] | None = None,
        pick: Literal["random", "most-conflicted"] | None = None,
    ) -> None:
        variants = dict(
            given=_squares(given),
            blocked=_squares(blocked),
            torus=torus,
            no_three_in_line=no_three_in_line,
            fundamental=fundamental,
            start=start,
            pick=pick,
        )
        self._held, self._summary = _core.queens(n, variants), repr(n)

    def _dress(self, raw: Any) -> NDArray[numpy.uint32]:
        return numpy.asarray(raw)

    def _dress_partial(self, raw: list[int]) -> list[int | None]:
        return [column if column < len(raw) else None for column in raw]

    def _undress(self, solution: NDArray[numpy.uint32]) -> object:
        return numpy.asarray(solution).tolist()

    def _as_start(self, start: Iterable[int | None]) -> object:
        """`None` or -1 leaves a row empty."""
        if not (isinstance(start, numpy.ndarray) and start.ndim == 1):
            start = [-1 if it is None else _arguments.whole(it) for it in _arguments.listed(start, in_order=True)]
        return _arguments.integers(start).tobytes()


_MOST_DIGITS = 38


def _decimal(amount: Amount) -> Decimal:
    try:
        exact = Decimal(operator.index(amount) if isinstance(amount, numbers.Integral) else str(amount))
    except InvalidOperation:
        raise ValueError(f"the amount {amount!r} is not a number") from None
    if not exact.is_finite():
        raise ValueError(f"the amount {amount!r} is not a finite number")
    if exact and abs(exact.adjusted()) > _MOST_DIGITS:
        raise ValueError(f"the amount {exact:.3g} passes the limit of 128 bits")
    return exact


class SubsetSum(Selection):
    """Amounts that add up to `target`. A solution is their positions from 0, or their keys.

    `amounts` is any iterable, a mapping to amounts, a table and its `column`, or a ledger's file and perhaps its
    `column`. A float means what Python prints.
    `fewest` asks for the smallest such subset, and `closest` for the sum nearest to the target.
    `header`, `decimal`, `negative`, `currency`, `totals`, `round` and `encoding` say how to read a file,
    as the command's options do.
    """

    _PART = "amount"

    @in_range
    def __init__(
        self,
        amounts: Iterable[Amount] | Mapping[Any, Amount] | File,
        target: Amount,
        *,
        tolerance: Amount = 0,
        max_size: int | None = None,
        fewest: bool = False,
        closest: bool = False,
        column: str | int | None = None,
        **how: Unpack[LedgerReading],
    ) -> None:
        hints = reading(amounts, how, LedgerReading)
        if isinstance(amounts, str | PathLike):
            read, decimals = _core.read_amounts(amounts, None if column is None else str(column), hints)
            amounts = [f"{unit}e-{decimals}" for unit in read]
        elif hasattr(amounts, "columns"):
            if column not in amounts.columns:
                raise ValueError(f"a table needs a column, which is one of {list(amounts.columns)}")
            amounts = cast(Any, amounts)[column]
        elif column is not None:
            raise ValueError("only a file or a table has a column")
        elif isinstance(amounts, Mapping):
            self._names, amounts = list(amounts), amounts.values()
        exact = [Fraction(_decimal(amount)) for amount in (target, tolerance, *amounts)]
        self._decimals = 0
        for denominator in {amount.denominator for amount in exact}:
            while 10**self._decimals % denominator:
                self._decimals += 1
        goal, slack, *units = (int(amount * 10**self._decimals) for amount in exact)
        if slack < 0:
            raise ValueError("the tolerance must not be negative")
        self._held = _core.subset(units, goal, self._decimals, slack, max_size, fewest, closest)
        self._is_measured, self._summary = closest and not fewest, f"{len(units)} amounts, target={target}"

    def _value(self, objective: int) -> Any:
        return Decimal(f"{objective}e-{self._decimals}") if self._is_measured and self._decimals else objective


def _matrix(table: Any) -> tuple[list[list[Hashable]], list[Hashable]]:
    """The options and the items of an array or a table of 0s and 1s."""
    cells = numpy.asarray(table)
    items = list(getattr(table, "columns", range(cells.shape[1])))
    return [[items[column] for column in numpy.flatnonzero(row)] for row in cells], items


def _is_matrix(options: Any) -> bool:
    if getattr(options, "ndim", None) != 2:
        return False
    is_binary = bool(numpy.isin(options, (0, 1)).all())
    if not is_binary and hasattr(options, "columns"):
        raise ValueError("a table of options has only 0s and 1s, with a column for each item")
    return is_binary


class ExactCover(Selection):
    """Options that together cover each item once. A solution is their positions from 0, or their keys.

    An option is some items, or a mapping from each to its colour or `None`. `options` may also be a mapping to
    options, an array or a table of 0s and 1s with a column for each item, or a file.
    `items` lists the primary items where some may be in no option, or maps them to a count or to (least, most).
    A `secondary` item is covered at most once, or only in one colour.
    """

    _PART = "option"

    @in_range
    def __init__(
        self,
        options: Iterable[Iterable[Hashable]] | Mapping[Any, Iterable[Hashable]] | File,
        *,
        items: Iterable[Hashable] | Mapping[Hashable, int | tuple[int, int]] = (),
        secondary: Iterable[Hashable] = (),
    ) -> None:
        if isinstance(options, str | PathLike):
            if items or secondary:
                raise ValueError("a file names its own items")
            self._held, self._summary = _core.cover(options), repr(options)
            return
        columns: list[Hashable] = []
        if isinstance(options, Mapping):
            self._names, options = list(options), options.values()
        elif _is_matrix(options):
            options, columns = _matrix(options)
        rows = [
            list(option.items()) if isinstance(option, Mapping) else [(item, None) for item in option]
            for option in options
        ]
        counts = items if isinstance(items, Mapping) else dict.fromkeys(items, 1)
        bounds: dict[Hashable, tuple[int, int] | None] = {
            item: count if isinstance(count, tuple) else (count, count) for item, count in counts.items()
        }
        optional = dict.fromkeys(secondary)
        used = [*columns, *(item for row in rows for item, _ in row)]
        bounds |= {item: (1, 1) for item in used if item not in bounds and item not in optional}
        names = dict(zip(bounds | optional, labels(bounds | optional), strict=True))
        colours: dict[Hashable, str] = {}
        listed = [
            (
                [names[item] for item, colour in row if colour is None],
                [(names[item], colours.setdefault(colour, repr(colour))) for item, colour in row if colour is not None],
            )
            for row in rows
        ]
        self._held = _core.cover(([(names[item], own) for item, own in (*bounds.items(), *optional.items())], listed))
        self._summary = f"{len(names)} items, {len(rows)} options"


class _Grid(Problem[list[list[int]]]):
    def _dress_partial(self, raw: list[int]) -> list[list[int | None]]:
        order = math.isqrt(len(raw))
        return [[cell or None for cell in raw[row * order :][:order]] for row in range(order)]

    def _undress(self, solution: list[list[int]]) -> object:
        return numpy.asarray(solution).tolist()


class Sudoku(_Grid):
    """Nine rows of nine digits with 0 for a blank, a string of all 81, or a file of one puzzle.

    A solution is the full rows.
    """

    @in_range
    def __init__(self, rows: Iterable[Iterable[int]] | File) -> None:
        if isinstance(rows, str) and re.fullmatch("[0-9.]{81}", rows):
            rows = numpy.array(list(rows.replace(".", "0")), int).reshape(9, 9)
        self._held = _core.sudoku(rows if isinstance(rows, str | PathLike) else numpy.asarray(rows).tolist())


class LatinSquare(_Grid):
    """A Latin square, whose first row and column are in order if it is `reduced`. A solution is its rows."""

    @in_range
    def __init__(self, order: int, *, reduced: bool = False) -> None:
        self._held, self._summary = _core.latin(order, reduced), repr(order)


class Keypad(Problem[str]):
    """The letters that some digits spell: any, one of some `words`, or with `phrases` several of them."""

    def __init__(
        self,
        digits: str,
        words: Iterable[str] | File | None = None,
        *,
        phrases: bool = False,
        encoding: str | None = None,
    ) -> None:
        how = reading(words, {"encoding": encoding}, TextReading)
        if words is None and phrases:
            raise ValueError("phrases need a list of words")
        words = _core.read_words(words, how) if isinstance(words, str | PathLike) else words
        self._held, self._summary = _core.keypad(digits, None if words is None else list(words), phrases), repr(digits)

    def _dress_partial(self, raw: list[int]) -> str:
        return "".join(map(chr, raw))


class Pieces(Problem[list[tuple[str, int]]]):
    """Chess pieces that do not attack each other, or that `dominate` a board of `n` squares a side.

    `place` maps each piece's name to a number, or for one of them to "max", or "min" if they dominate.
    The board is flat unless it has more `dimensions`. A solution is each piece's name with its square, which on
    a flat board is row × n + column.
    """

    @in_range
    def __init__(
        self,
        n: int,
        place: Mapping[str, int | Literal["max", "min"]],
        *,
        dominate: bool = False,
        torus: bool = False,
        dimensions: int | None = None,
    ) -> None:
        if not isinstance(place, Mapping):
            raise TypeError('place maps each piece to its number, as {"queen": 8} does')
        self._held = _core.pieces(n, list(place.items()), dominate, torus, dimensions)
        self._summary = f"{n}, {dict(place)}"
