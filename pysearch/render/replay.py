"""Any search as one kind of step, with its words and labels, for a page or for slides to replay."""

from collections.abc import Iterator
from typing import NamedTuple

from lisp.tree import Leaf, Payoffs
from pysearch.render import narration, reasons
from pysearch.trees.maxn_stepper import Prefer, Turn
from pysearch.trees.record import Node, Record
from pysearch.trees.stepper import Add, Cut, Enter, Improve, Read, Return, Roll

NAMES: dict[type, str] = {
    **dict.fromkeys([Enter, Roll, Turn], "enter"),
    **dict.fromkeys([Improve, Prefer], "improve"),
    Read: "read",
    Add: "add",
    Cut: "cut",
    Return: "return",
}


class Step(NamedTuple):
    event: str
    node: Node
    text: str
    why: str | None = None  # the reason that this node was not cut
    label: str | None = None  # the node's new label
    window: tuple[str, str] | None = None  # and its new α and β
    skipped: tuple[Node, ...] = ()
    cause: Node | None = None


def replay(record: Record) -> Iterator[Step]:
    best: dict[Node, Leaf | Payoffs] = {}
    for event, sentence in reasons.walk(record):
        node = record.nodes[event.path]
        name = NAMES[type(event)]
        why = label = window = cause = None
        skipped: tuple[Node, ...] = ()
        if name in ("enter", "read") and event.path:
            parent = record.nodes[event.path[:-1]]
            why = reasons.why_not_cut(record, parent, best.get(parent))
        if record.has_windows and isinstance(event, Enter | Roll | Improve):
            window = narration.number(event.alpha), narration.number(event.beta)
        match event:
            case Improve(value=value) | Prefer(value=value) | Add(total=value):
                best[node], label = value, narration.number(value)
            case Cut():
                cause = None if event.cause is None else record.nodes[event.cause]
                skipped = tuple(record.skipped(event))
            case Return():
                label = narration.label(node)
        yield Step(name, node, sentence, why, label, window, skipped, cause)
