"""A search's tree and its steps, which a notebook draws."""

from __future__ import annotations

import base64
import html
from collections.abc import Sequence
from dataclasses import InitVar, dataclass
from typing import Any, Generic, Literal, NamedTuple, overload

from . import _core
from ._answers import Answer, Stats
from ._problem import Problem, S

# A notebook keeps every picture in its file.
_MOST_FRAMES = 60
_SHOW_FRAME = "[...this.parentNode.querySelectorAll('section')].forEach((it, at) => it.hidden = at != this.value)"


class Node(NamedTuple):
    """A checked node. `path` has the child positions from the root, counted from 0."""

    path: tuple[int, ...]
    label: str
    kind: Literal["promising", "pruned", "solution"]


class Tree:
    """A search tree, which prints as an indented list. `nodes` are in the order of the walk.

    `stop` is the limit that ended the walk, if one did.
    """

    def __init__(self, reply: _core.Reply) -> None:
        self._held: _core.Tree | None = reply["value"]
        self.method: str = reply["method"]
        self.stats = Stats(**reply["stats"])
        self.stop: str | None = self._held.stop() if self._held else reply["stop"]
        listed = self._held.nodes() if self._held else []
        self.nodes = [Node(tuple(place - 1 for place in path), label, kind) for path, label, kind in listed]

    def __repr__(self) -> str:
        return f"Tree({len(self.nodes)} nodes by {self.method})"

    def __str__(self) -> str:
        return self._held.text().rstrip() if self._held else ""

    def svg(self) -> str | None:
        """Its picture, folded to fit a slide."""
        return self._held.svg() if self._held else None

    def dot(self) -> str | None:
        """All of it for Graphviz."""
        return self._held.dot() if self._held else None

    def _repr_svg_(self) -> str | None:
        return self.svg()


@dataclass
class Step:
    """A node that backtracking has checked, or a start or a move of local search. It prints as a sentence.

    A node has a `depth`, and came after going up `backtracks` levels. Local search has `conflicts` left. `state` is
    the unfinished solution, with `None` for what is open; a model has none, nor has a problem of over 500 parts. Where
    min-conflicts moves the queen of a `row`, `row_conflicts` has hers on each square of it, up to 128 queens.
    Under `backtrack` a route is separate paths, with `None` after each. Until its last step, local search for a
    circuit leaves out the vertices whose edges are forced.
    """

    kind: Literal["promising", "pruned", "solution", "start", "move", "stay"]
    action: str
    reason: str
    backtracks: int
    depth: int | None
    conflicts: int | None
    row: int | None
    row_conflicts: list[int] | None
    stats: Stats
    state: Any
    index: int
    words: str
    steps: InitVar[_core.Steps | None] = None

    def __post_init__(self, steps: _core.Steps | None) -> None:
        self._steps = steps

    def __getstate__(self) -> dict[str, Any]:
        """A copy has no pictures, which are drawn from the whole trace."""
        return vars(self) | {"_steps": None}

    def __str__(self) -> str:
        return self.words

    def svg(self) -> str | None:
        """The board, the graph or the grid after this step."""
        return self._steps.svg(self.index) if self._steps else None

    def tree_svg(self, width: float = 560) -> str | None:
        """For a node, the tree that has grown until then."""
        return self._steps.tree_svg(self.index, width) if self._steps else None

    def curve_svg(self) -> str | None:
        """For local search, the conflicts over the whole run."""
        return self._steps.curve_svg(self.index) if self._steps else None

    def _repr_html_(self) -> str:
        def image(svg: str, name: str) -> str:
            source = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
            return f'<img src="{source}" alt="{name}" style="max-width:49%;max-height:26em;vertical-align:top">'

        pictures = {"the state": self.svg(), "the tree": self.tree_svg(), "the conflicts": self.curve_svg()}
        images = " ".join(image(svg, name) for name, svg in pictures.items() if svg)
        return f"<p><code>[{self.index}]</code> {html.escape(self.words)}</p>{images}"


class Trace(Sequence[Step], Generic[S]):
    """The steps of a search, and its `answer`. A notebook has a slider over the first steps and the last."""

    def __init__(self, problem: Problem[S], answer: Answer[S], steps: _core.Steps) -> None:
        self.answer, self._problem, self._steps = answer, problem, steps

    def __len__(self) -> int:
        return len(self._steps)

    @overload
    def __getitem__(self, index: int) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> list[Step]: ...
    def __getitem__(self, index: int | slice) -> Step | list[Step]:
        if isinstance(index, slice):
            return [self[own] for own in range(len(self))[index]]
        if not -len(self) <= index < len(self):
            raise IndexError(f"the trace has {len(self)} steps, and none at {index}")
        raw = self._steps.step(index % len(self))
        raw["stats"] = Stats(**raw["stats"])
        raw["state"] = None if raw["state"] is None else self._problem._dress_partial(raw["state"])
        return Step(**raw, steps=self._steps, index=index % len(self))

    def __repr__(self) -> str:
        return f"Trace({len(self)} steps by {self.answer.method}, {self.answer.status})"

    def __str__(self) -> str:
        return "\n".join(map(str, self))

    def _repr_html_(self) -> str | None:
        if not (steps := self[: min(_MOST_FRAMES, len(self)) - 1] + self[-1:]):
            return None
        frames = (f"<section{' hidden' * (at > 0)}>{step._repr_html_()}</section>" for at, step in enumerate(steps))
        slider = f'<input type="range" aria-label="Step" max="{len(steps) - 1}" value="0" oninput="{_SHOW_FRAME}">'
        rest = f" The slider has the first {len(steps) - 1} and the last; index the trace for any other."
        return f"<div><p>{self!r}.{rest * (len(steps) < len(self))}</p>{slider}{''.join(frames)}</div>"
