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
        step = Step(NAMES[type(event)], node, sentence)
        if step.event in ("enter", "read") and event.path:
            parent = record.nodes[event.path[:-1]]
            step = step._replace(why=reasons.why_not_cut(record, parent, best.get(parent)))
        if isinstance(event, Enter | Roll | Improve) and record.has_windows:
            step = step._replace(
                window=(narration.number(event.alpha), narration.number(event.beta))
            )
        if isinstance(event, Improve | Prefer | Add):
            best[node] = event.total if isinstance(event, Add) else event.value
            step = step._replace(label=narration.number(best[node]))
        elif isinstance(event, Cut):
            cause = None if event.cause is None else record.nodes[event.cause]
            step = step._replace(skipped=tuple(record.skipped(event)), cause=cause)
        elif isinstance(event, Return):
            step = step._replace(label=narration.label(node))
        yield step
