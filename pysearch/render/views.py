"""What a tree shows at one moment: before its search, after any step of it, or at its end."""

from collections import defaultdict
from collections.abc import Iterator, Set
from math import inf
from typing import NamedTuple, cast

from lisp.errors import TreeError
from lisp.tree import Leaf
from pysearch.render import narration
from pysearch.render.replay import replay
from pysearch.trees.record import Node, Record


class View(NamedTuple):
    labels: dict[Node, str]  # the values of inner nodes
    notes: dict[Node, list[str]]  # the lines on their other side: a window, an interval or a player
    unread: Set[Node] = frozenset()
    struck: Set[Node] = frozenset()
    principal: Set[Node] = frozenset()
    current: Node | None = None


def blank(record: Record) -> View:
    inner = [node for node in record.nodes.values() if node.children and record.has_windows]
    return View({}, _players(record) | {node: ["α=", "β="] for node in inner})


def solved(record: Record, intervals: bool = False) -> View:
    nodes = record.nodes.values()
    unread = {node for node in nodes if not node.visited}
    notes = _players(record)
    if intervals:
        notes = _intervals(record, unread)
    elif record.has_windows:
        notes = {node: narration.window(*node.window) for node in nodes if node.window}
    labels = {node: narration.label(node) for node in nodes if node.children and node.visited}
    struck, principal = {n for n in nodes if n.struck}, {n for n in nodes if n.principal}
    return View(labels, notes, unread, struck, principal)


def steps(record: Record, intervals: bool = False) -> Iterator[tuple[View, str]]:
    """The view after each step, with its sentence. The last shows the principal variation."""
    view = View({}, _players(record), frozenset(record.nodes.values()))
    for step in replay(record):
        node, unread = step.node, view.unread - {step.node}
        labels, notes = dict(view.labels), dict(view.notes)
        if step.label is not None:
            labels[node] = step.label + " + …" * (step.event == "add" and _has_more(node, unread))
        if intervals:
            notes = _intervals(record, unread)
        elif step.window:
            notes[node] = [f"α={step.window[0]}", f"β={step.window[1]}"]
        view = View(labels, notes, unread, {*view.struck, *step.skipped}, current=node)
        if step.event == "return" and node is record.root:
            view = view._replace(principal=solved(record).principal, current=None)
        yield view, step.text


def movers(record: Record) -> dict[int, str]:
    """Who moves at each level where it is the same throughout."""
    found = defaultdict(set)
    for node in record.nodes.values():
        if node.children:
            found[len(node.path)].add(narration.mover(node))
    return {level: names.pop() for level, names in found.items() if len(names) == 1}


def _has_more(node: Node, unread: Set[Node]) -> bool:
    return not unread.isdisjoint(node.children)


def _players(record: Record) -> dict[Node, list[str]]:
    """A player's node says whose it is, unless its whole level does."""
    levels = movers(record) if record.players else {}
    return {
        node: [f"P{node.player + 1}"]
        for node in record.nodes.values()
        if node.kind == "player" and node.children and len(node.path) not in levels
    }


def _intervals(record: Record, unread: Set[Node]) -> dict[Node, list[str]]:
    """The values that each node can still have, whatever the unread leaves may be."""
    if record.players:
        raise TreeError("a node of max-n has payoffs, and so no one interval")
    ends: dict[Node, tuple[Leaf, ...]] = {}
    for node in reversed(record.nodes.values()):
        if node in unread:
            ends[node] = record.conventions.range or (-inf, inf)
        elif not node.children:
            ends[node] = (cast(Leaf, node.value),) * 2
        elif node.kind == "chance":
            terms = [[c.odds * end for end in ends[c]] for c in node.children if c.odds]
            ends[node] = tuple(narration.tidy(sum(side)) for side in zip(*terms, strict=True))
        else:
            sides = zip(*(ends[child] for child in node.children), strict=True)
            ends[node] = tuple((max if node.maximizing else min)(side) for side in sides)
    return {
        node: [f"[{', '.join(map(narration.number, ends[node]))}]"]
        for node in ends
        if node.children and node not in unread
    }
