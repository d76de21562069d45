"""The problems on a graph."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Mapping
from os import PathLike
from typing import TYPE_CHECKING, Any

import numpy

from . import _core
from ._problem import File, Problem, Selection, in_range, labels
from ._reading import GraphReading, reading

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _numbered(graph: Any) -> tuple[File | tuple[list[str], list[tuple[int, int]]], list[Hashable]]:
    """A graph as the native half takes it, and the names of its vertices."""
    if isinstance(graph, str | PathLike):
        return graph, []
    if hasattr(graph, "nodes"):
        vertices, edges = graph.nodes, graph.edges()
    elif isinstance(graph, Mapping):
        vertices, edges = graph, [(u, v) for u in graph for v in graph[u]]
    elif hasattr(graph, "itertuples"):
        vertices, edges = (), graph.itertuples(index=False)
    else:
        vertices, edges = (), graph.tolist() if isinstance(graph, numpy.ndarray) else graph
    places = {vertex: place for place, vertex in enumerate(vertices)}
    pairs = []
    for edge in edges:
        if not isinstance(edge, Collection) or len(edge) != 2 or any(end != end for end in edge):
            raise ValueError(f"an edge is two vertices, and not {edge!r}")
        u, v = (places.setdefault(end, len(places)) for end in edge)
        pairs.append((u, v))
    return (labels(places), pairs), list(places)


class Coloring(Problem[dict[Hashable, int]]):
    """A colouring with at most `colors` colours, or else with the fewest. A solution maps each vertex to its colour.

    `graph` is a networkx graph, pairs of vertices, a table of two columns, a mapping to neighbours, or a file.
    `input_format`, `columns`, `header` and `encoding` say how to read a file, as the command's options do.
    """

    @in_range
    def __init__(self, graph: Any, colors: int | None = None, **how: Unpack[GraphReading]) -> None:
        source, names = _numbered(graph)
        self._held, read = _core.coloring(source, colors, reading(source, how, GraphReading))
        self._names: list[Hashable] = [*names, *read]
        self._summary = f"{len(self._names)} vertices"

    def _dress(self, raw: Any) -> dict[Hashable, int]:
        return dict(zip(self._names, raw, strict=True))

    def _undress(self, solution: dict[Hashable, int]) -> object:
        if not isinstance(solution, Mapping):
            raise TypeError("a colouring maps each vertex to its colour")
        if strays := solution.keys() ^ self._names:
            raise ValueError(f"{strays.pop()!r} has no colour, or is no vertex")
        return [solution[name] for name in self._names]

    def _as_start(self, start: Mapping[Hashable, int]) -> object:
        if not isinstance(start, Mapping):
            raise TypeError("a colouring maps vertices to colours")
        if strays := start.keys() - self._names:
            raise ValueError(f"the start has the vertex {strays.pop()!r}, and so belongs to another graph")
        return [start.get(name) for name in self._names]


class Hamilton(Selection):
    """A circuit through all vertices, or a `path`. A solution is the vertices in order.

    `graph` and the keywords for a file are as for `Coloring`.
    It is `directed` if it or its file says so, unless you say otherwise.
    """

    _PART = "vertex"

    @in_range
    def __init__(
        self,
        graph: Any,
        *,
        path: bool = False,
        directed: bool | None = None,
        **how: Unpack[GraphReading],
    ) -> None:
        if hasattr(graph, "is_directed"):
            # The ends of an undirected edge come in no set order, so it leads both ways.
            graph = graph.to_directed(as_view=True) if directed else graph
            directed = graph.is_directed() if directed is None else directed
        source, names = _numbered(graph)
        self._held, read = _core.hamilton(source, directed, path, reading(source, how, GraphReading))
        self._names = [*names, *read]
        self._summary = f"{len(self._names)} vertices"
