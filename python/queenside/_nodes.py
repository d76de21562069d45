"""What expressions and constraints share: how each was made, and whose variables it has."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, NoReturn, TypeAlias

from . import _core

# A random mark for each stretch of a model's variables. Copies share the stretches from before they parted.
Lineage: TypeAlias = tuple[int, ...]
# A node's class, kind, operands, data and lineage. An operand in a tuple is the number of an earlier step.
Step: TypeAlias = tuple[type["Node"], str, list[int | tuple[int]], Any, Lineage]

_DEEPEST_SHOWN, _MOST_SHOWN = 4, 6


def later(one: Lineage, other: Lineage) -> Lineage:
    """The lineage that has the variables of both."""
    longer, shorter = (one, other) if len(one) >= len(other) else (other, one)
    if longer[: len(shorter)] != shorter:
        raise ValueError("a variable belongs to another model")
    return longer


class Node(_core.Node):
    """A value, which nothing changes."""

    __slots__ = ("_data", "_kind", "_lineage", "_operands")
    _lineage: Lineage

    def __init__(self, kind: str, operands: Sequence[Node | int], data: Any = None, lineage: Lineage = ()) -> None:
        for operand in operands:
            if isinstance(operand, Node) and operand._lineage is not lineage:
                lineage = later(operand._lineage, lineage) if lineage else operand._lineage
        self._kind, self._operands, self._data, self._lineage = kind, operands, data, lineage

    def __bool__(self) -> NoReturn:
        # pandas would take a TypeError for the answer "unequal".
        raise ValueError(
            "an expression or a constraint has no truth value until the model is solved. Give it to model.add; write "
            "&, | and ~ for and, or and not; write (a < b) & (b < c) for a < b < c; use queenside's minimum, maximum, "
            "any_of and all_of; and compare the entries of a list or a table one by one, or as a queenside.array"
        )

    def __repr__(self) -> str:
        return _show(self, _DEEPEST_SHOWN)

    def __copy__(self) -> Node:
        return self

    def __deepcopy__(self, memo: object) -> Node:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return _last, (steps_of([self])[0],)

    def _fingerprint(self) -> object:
        """What it means, without the marks that differ from run to run."""
        return content(steps_of([self])[0])


class Block(Node):
    """A row of expressions, which the native half builds and holds together."""

    __slots__ = ("_entries",)

    @property
    def entries(self) -> dict[int, Any]:
        """Those that have been taken out, so that each is one object and may be a key."""
        if not hasattr(self, "_entries"):
            self._entries: dict[int, Any] = {}
        return self._entries


def steps_of(roots: Sequence[Node]) -> tuple[list[Step], list[int]]:
    """Each node once and after its operands, so that pickling never recurses, and the step of each root."""
    steps: list[Step] = []
    numbers: dict[int, int] = {}
    waiting = [(root, False) for root in reversed(roots)]
    while waiting:
        node, is_ready = waiting.pop()
        if is_ready:
            operands = [(numbers[id(own)],) if isinstance(own, Node) else own for own in node._operands]
            numbers[id(node)] = len(steps)
            steps.append((type(node), node._kind, operands, node._data, node._lineage))
        elif id(node) not in numbers:
            waiting += [(node, True), *((own, False) for own in node._operands if isinstance(own, Node))]
    return steps, [numbers[id(root)] for root in roots]


def replay(steps: Iterable[Step]) -> list[Node]:
    nodes: list[Node] = []
    for cls, kind, operands, data, lineage in steps:
        nodes.append(cls(kind, [nodes[own[0]] if isinstance(own, tuple) else own for own in operands], data, lineage))
    return nodes


def content(steps: Iterable[Step]) -> object:
    return [step[1:4] for step in steps]


def _last(steps: Iterable[Step]) -> Node:
    return replay(steps)[-1]


def _show(node: Node | int, depth: int) -> str:
    if not isinstance(node, Node):
        return str(node)
    if node._kind in ("int", "bool"):
        return f"x{node._data + 1}"
    if depth == 0 or node._kind in ("take", "ints", "bools", "numbers"):
        return "..."
    shown = [_show(operand, depth - 1) for operand in node._operands[:_MOST_SHOWN]]
    listing = ", ".join(shown + ["..."] * (len(node._operands) > _MOST_SHOWN))
    if node._kind == "join":
        return f"[{listing}]"
    if node._kind.isidentifier() or len(shown) == 1:
        return f"{node._kind}({listing})"
    text = f" {node._kind} ".join(shown)
    return text if depth == _DEEPEST_SHOWN else f"({text})"
