"""The keywords that choose between the readings of a file, as the command's options do."""

from collections.abc import Mapping
from os import PathLike
from typing import Literal, TypedDict


class TextReading(TypedDict, total=False):
    encoding: str | None


class GraphReading(TextReading, total=False):
    input_format: str | None
    columns: tuple[str | int, str | int] | None
    header: bool | None


class LedgerReading(TextReading, total=False):
    header: bool | None
    decimal: Literal["point", "comma"] | None
    negative: str | None
    currency: str | None
    totals: Literal["skip", "keep"] | None
    round: int | None


def reading(source: object, given: Mapping[str, object], kind: type) -> dict[str, object]:
    """Those of `given` that are set. Each must be a key of `kind`."""
    if unknown := given.keys() - kind.__annotations__.keys():
        raise TypeError(f"there is no keyword {unknown.pop()!r}; a file takes {', '.join(kind.__annotations__)}")
    chosen = {keyword: value for keyword, value in given.items() if value is not None}
    if chosen and not isinstance(source, str | PathLike):
        raise ValueError(f"{next(iter(chosen))} applies only to a file")
    return chosen
