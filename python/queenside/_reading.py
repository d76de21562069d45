"""The keywords that choose between the readings of a file."""

from os import PathLike

_KEYWORDS = ("encoding", "input_format", "columns", "header", "decimal", "negative", "currency", "totals", "round")


def reading(source: object, **given: object) -> dict[str, object]:
    """The keywords as the native half takes them."""
    for keyword, value in given.items():
        if value is not None and not isinstance(source, str | PathLike):
            raise ValueError(f"{keyword} applies only to a file")
    if isinstance(columns := given.get("columns"), tuple):
        given["columns"] = tuple(map(str, columns))
    return dict.fromkeys(_KEYWORDS) | given
