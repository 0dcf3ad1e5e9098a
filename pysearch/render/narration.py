"""A search in words. Every format takes its sentences and labels from here."""

from collections.abc import Iterator
from functools import lru_cache
from math import inf

from lisp.reader.printer import show
from lisp.reader.source import printable
from lisp.tree import Leaf
from pysearch.trees.record import Node, Record
from pysearch.trees.stepper import Cut, Enter, Event, Improve, Read, Return

LONGEST = 60  # characters of a number or a name; the middle of a longer one is left out
SIGNS = {"=": "=", "<=": "≤", ">=": "≥"}


def shortened(text: str) -> str:
    return text if len(text) <= LONGEST else f"{text[:20]}…{text[-20:]}"


@lru_cache(maxsize=1024, typed=True)  # bounds recur, and a huge one is slow to print
def number(value: Leaf) -> str:
    return "∞" if value == inf else "-∞" if value == -inf else shortened(show(value))


def counted(count: int, one: str = "leaf", many: str = "leaves") -> str:
    return f"{count:,} {one if count == 1 else many}"


def player(maximizing: bool) -> str:
    return "MAX" if maximizing else "MIN"


def window(alpha: Leaf, beta: Leaf) -> str:
    return f"α={number(alpha)} β={number(beta)}"


def label(node: Node) -> str:
    """What is written on or beside a node: `3`, `≤2`, a fold's `8 leaves`, or nothing."""
    if node.value is None:
        return counted(node.size) if node.folded else ""
    return SIGNS[node.relation].strip("=") + number(node.value)


def title(record: Record) -> str:
    return shortened(printable(record.name))


def setting(record: Record) -> str:
    """Who moves first, and whatever differs from the defaults."""
    rules = record.conventions
    remarks = [
        (True, f"{player(record.root.maximizing)} moves first"),
        (record.window != (-inf, inf), f"from {window(*record.window)}"),
        (rules.order == "right", "right to left"),
        (rules.ties == "keep", "ties do not cut"),
        (rules.fail == "hard", "fail-hard"),
        (not rules.deep_cuts, "no deep cuts"),
        (not rules.pruning, "no pruning"),
    ]
    return ", ".join(remark for applies, remark in remarks if applies) + "."


def task(record: Record) -> str:
    """What a blank sheet asks."""
    return f"{setting(record)} Strike the branches that get cut, and fill in the values."


def outcome(record: Record) -> str:
    limit = {"=": "", "<=": "at most ", ">=": "at least "}[record.root.relation]
    return (
        f"The value is {limit}{number(record.value)}, with {record.leaves:,} of "
        f"{counted(record.root.size)} read."
    )


def reason(record: Record, cut: Cut) -> str:
    """Why a cut is safe."""
    node = record.nodes[cut.path]
    if cut.cause is not None:
        rival, where = player(not node.maximizing), record.nodes[cut.cause].name
        threat = f"{rival} can get {number(cut.bound)} at {where}"
    elif cut.bound in (-inf, inf):
        threat = "nothing can beat that"
    else:
        threat = f"the search began with {'β' if node.maximizing else 'α'}={number(cut.bound)}"
    leaves = sum(child.size for child in record.skipped(cut))
    deep = cut.cause is not None and cut.cause != cut.path[:-1]
    kinds = ["a deep cut"] * deep + ["a tie"] * (cut.value == cut.bound)
    return (
        f"{player(node.maximizing)} node {node.name} already has {number(cut.value)}, "
        f"and {threat}, so {node.name}'s other {'leaf' if leaves == 1 else counted(leaves)} "
        f"cannot matter{' (' + ', on '.join(kinds) + ')' if kinds else ''}."
    )


def reprieve(record: Record, parent: Node, best: Leaf | None) -> str:
    """Why a node goes on to its next child, given its best value so far."""
    if not record.conventions.pruning:
        return "Without pruning, nothing is cut."
    if best is None or parent.window is None:
        return f"{parent.name} has no value yet, and the first branch tried is never cut."
    name, bound = ("β", parent.window[1]) if parent.maximizing else ("α", parent.window[0])
    if best == bound:
        gap = f"which only ties with {name}, and here ties do not cut"
    else:
        gap = f"which is {'below' if parent.maximizing else 'above'} {name}={number(bound)}"
        gap += ", so its next branch can still matter"
    return f"{player(parent.maximizing)} node {parent.name} has {number(best)} so far, {gap}."


def walk(record: Record) -> Iterator[tuple[Event, str]]:
    """Each event with its sentence."""
    windows: dict[Node, tuple[Leaf, Leaf]] = {}
    best: dict[Node, Leaf] = {}
    for event in record.events:
        node = record.nodes[event.path]
        match event:
            case Enter(_, maximizing, alpha, beta):
                windows[node] = alpha, beta
                bounds = f" with {window(alpha, beta)}" if record.conventions.pruning else ""
                yield event, f"Enter {player(maximizing)} node {node.name}{bounds}."
            case Read(_, value):
                yield event, f"Read the leaf {number(value)}."
            case Improve(_, value, alpha, beta):
                sentence = f"{node.name}'s best so far is {number(value)}"
                if record.conventions.pruning:
                    sentence += _moved(node, windows[node], (alpha, beta))
                windows[node], best[node] = (alpha, beta), value
                yield event, f"{sentence}."
            case Cut():
                yield event, reason(record, event)
            case Return():
                yield event, _returned(node, event, best[node])


def _moved(node: Node, before: tuple[Leaf, Leaf], after: tuple[Leaf, Leaf]) -> str:
    name, moves, bound = ("α", "rises", after[0]) if node.maximizing else ("β", "falls", after[1])
    if before == after:
        return f"; {name} stays at {number(bound)}"
    return f", so {name} {moves} to {number(bound)}"


def _returned(node: Node, event: Return, best: Leaf) -> str:
    if event.value != best:
        origin = f"as fail-hard keeps its best, {number(best)}, within the window"
    else:
        origin = f"the {'greatest' if node.maximizing else 'least'} value that it saw"
    sentence = f"{node.name} returns {number(event.value)}, {origin}."
    if event.relation == "=":
        return sentence
    side = "less" if event.relation == "<=" else "more"
    return f"{sentence} That is a bound: its true value may be {side}."
