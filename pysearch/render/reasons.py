"""The sentence for each step of a search, and the reason for each cut and each average."""

from collections.abc import Iterator
from math import inf

from lisp.tree import Leaf, Payoffs
from pysearch.render.narration import (
    counted,
    label,
    mover,
    name,
    number,
    prunes,
    sentence_of,
    shortened,
    subject,
    tidy,
    window,
)
from pysearch.trees.maxn_stepper import Prefer, Turn
from pysearch.trees.record import Event, Node, Record
from pysearch.trees.stepper import Add, Cut, Enter, Improve, Read, Return, Roll

MOST_TERMS = 24  # in one average; two dice have 21 outcomes


def cuts_and_averages(record: Record) -> list[str]:
    """Why each cut is safe, and how each average comes about, in the order of the search."""
    if not record.has_chance:
        return [reason(record, cut) for cut in record.cuts]
    return [
        sentence
        for event, sentence in walk(record)
        if type(event) is Cut or (type(event) is Return and _is_averaged(record.nodes[event.path]))
    ]


def reason(record: Record, cut: Cut) -> str:
    """Why a cut is safe."""
    node = record.nodes[cut.path]
    skipped = record.skipped(cut)
    leaves = sum(child.size for child in skipped)
    other = "other " * (len(skipped) < len(node.children))
    cause = None if cut.cause is None else record.nodes[cut.cause]
    deep = cause is not None and cause.path != cut.path[:-1]
    kinds = ["a deep cut"] * deep + ["a tie"] * (cut.value == cut.bound)
    if node.kind == "player":
        premise = _shallow(record, node, cause, cut)
    else:
        premise, threat = f"already has {number(cut.value)}", _threat(record, node, cause, cut)
        if node.kind == "chance":
            premise = _star1(record, node, cut)
        if threat is None:
            threat, kinds = "no leaf can beat that", []
        premise += f", and {threat}"
    return sentence_of(
        f"{subject(node)} {premise}, so {name(node)}'s {other}"
        f"{'leaf' if leaves == 1 else counted(leaves)} "
        f"cannot matter{' (' + ', on '.join(kinds) + ')' if kinds else ''}"
    )


def _threat(record: Record, node: Node, cause: Node | None, cut: Cut) -> str | None:
    """Where a bound came from. None if it is only an end of the leaves' range."""
    bound, is_beta = number(cut.bound), _is_high(node, cut)
    if cause is None:
        is_open = cut.bound in (-inf, inf)
        return (
            "nothing can beat that" if is_open else f"the search began with {'αβ'[is_beta]}={bound}"
        )
    if cause.kind != "chance":
        return f"{mover(cause)} can get {bound} at {name(cause)}"
    if record.conventions.range and cut.bound == record.conventions.range[is_beta]:
        return None
    return f"{subject(cause)} needs {'less' if is_beta else 'more'} than {bound} here to matter"


def _is_high(node: Node, cut: Cut) -> bool:
    """Whether a cut is by β, and not by α."""
    if node.kind != "chance" or node.window is None:
        return node.maximizing
    return cut.value > node.window[0] or cut.bound != node.window[0]


def _star1(record: Record, node: Node, cut: Cut) -> str:
    is_high = _is_high(node, cut)
    end = (record.conventions.range or (0, 0))[not is_high]
    left = 1 - sum(child.odds or 0 for child in node.children if child.visited)
    terms = [*_terms(record, node), _product(tidy(left), end)]
    return f"can come to {'no less' if is_high else 'no more'} than {_sum(terms, cut.value)}"


def _shallow(record: Record, node: Node, cause: Node | None, cut: Cut) -> str:
    total = record.conventions.sum or 0
    premise = f"already has {number(cut.value)} of the {number(total)}"
    if cause is None:
        return f"{premise}, which is all that there is"
    left, taken = (tidy(total - share) for share in (cut.value, cut.bound))
    return (
        f"{premise}, which leaves {mover(cause)} at most {number(left)}, "
        f"and {mover(cause)} can get {number(taken)} at {name(cause)}"
    )


def why_not_cut(record: Record, parent: Node, best: Leaf | Payoffs | None) -> str:
    """Why a node goes on to its next child, given its best value or its total so far."""
    if not prunes(record):
        return "Without pruning, nothing is cut."
    if parent.kind == "chance":
        if not record.conventions.range:
            return f"Every outcome counts towards the average at {name(parent)}."
        return f"The outcomes left could still bring {name(parent)}'s average inside its window."
    if best is None:
        return f"{name(parent)} has no value yet, and the first branch tried is never cut."
    if isinstance(best, tuple) or parent.window is None:
        gap = "which leaves enough of the sum for its next branch to matter"
    else:
        side, bound = ("β", parent.window[1]) if parent.maximizing else ("α", parent.window[0])
        gap = f"which is {'below' if parent.maximizing else 'above'} {side}={number(bound)}"
        gap += ", so its next branch can still matter"
        if best == bound:
            gap = f"which only ties with {side}, and here ties do not cut"
    return sentence_of(f"{subject(parent)} has {number(best)} so far, {gap}")


def walk(record: Record) -> Iterator[tuple[Event, str]]:
    """Each event with its sentence."""
    windows: dict[Node, tuple[Leaf, Leaf]] = {}
    best: dict[Node, Leaf | Payoffs] = {}
    for event in record.events:
        node = record.nodes[event.path]
        by = f", by {shortened(node.move)}" if node.move else ""
        match event:
            case Enter(alpha=alpha, beta=beta) | Roll(alpha=alpha, beta=beta):
                windows[node] = alpha, beta
                bounds = f" with {' '.join(window(alpha, beta))}" if record.has_windows else ""
                yield event, f"Enter {subject(node)}{bounds}{by}."
            case Turn():
                yield event, f"Enter {subject(node)}{by}."
            case Read():
                named = f"{name(node)}, which is " if node.name else ""
                yield event, f"Read the leaf {named}{label(node)}{by}."
            case Improve(_, value, alpha, beta):
                sentence = f"{name(node)}'s best so far is {number(value)}"
                if record.has_windows:
                    sentence += _moved(node, windows[node], (alpha, beta))
                windows[node], best[node] = (alpha, beta), value
                yield event, f"{sentence}."
            case Prefer(_, payoffs):
                best[node], own = payoffs, number(payoffs[node.player])
                sentence = f"{name(node)}'s best so far is {number(payoffs)}"
                yield event, f"{sentence}, which gives {mover(node)} {own}."
            case Add():
                best[node] = event.total
                term = _product(record.nodes[(*node.path, event.child)].odds or 0, event.value)
                yield event, f"{name(node)} adds {term}, which makes {number(event.total)} so far."
            case Cut():
                best[node] = event.value if node.kind == "chance" else best.get(node, event.value)
                yield event, reason(record, event)
            case Return():
                yield event, _returned(record, node, best[node])


def _moved(node: Node, before: tuple[Leaf, Leaf], after: tuple[Leaf, Leaf]) -> str:
    side, moves, bound = ("α", "rises", after[0]) if node.maximizing else ("β", "falls", after[1])
    if before == after:
        return f"; {side} stays at {number(bound)}"
    return f", so {side} {moves} to {number(bound)}"


def _returned(record: Record, node: Node, best: Leaf | Payoffs) -> str:
    origins = {
        "max": "the greatest value that it saw",
        "min": "the least value that it saw",
        "chance": "the nearest to its window that its average can come",
        "player": f"the best that it saw for {mover(node)}",
    }
    origin = origins[node.kind]
    if node.value != best:
        what = "average" if node.kind == "chance" else "best"
        origin = f"as fail-hard keeps its {what}, {number(best)}, within the window"
    sentence = f"{name(node)} returns {number(_value(node))}, {origin}."
    if _is_averaged(node):
        average = sentence_of(f"{subject(node)} averages {_sum(_terms(record, node), best)}")
        sentence = average if node.value == best else f"{average} {sentence}"
    if node.relation == "=":
        return sentence
    what = f"{mover(node)}'s true payoff" if node.kind == "player" else "its true value"
    return (
        f"{sentence} That is a bound: {what} may be {'less' if node.relation == '<=' else 'more'}."
    )


def _value(node: Node) -> Leaf | Payoffs | str:
    assert node.value is not None
    return node.value


def _is_averaged(node: Node) -> bool:
    return node.kind == "chance" and all(child.visited for child in node.children)


def _in_order(record: Record, node: Node) -> list[Node]:
    return [node.children[index] for index in record.conventions.in_order(len(node.children))]


def _terms(record: Record, node: Node) -> list[str]:
    """What each outcome that was searched adds to a chance node's average."""
    searched = [child for child in _in_order(record, node) if child.visited]
    return [_product(child.odds or 0, _value(child)) for child in searched]


def _product(odds: Leaf, value: Leaf | Payoffs | str) -> str:
    text = number(value)
    return f"{number(odds)} × {f'({text})' if text.startswith('-') else text}"


def _sum(terms: list[str], total: Leaf | Payoffs) -> str:
    shown = terms if len(terms) <= MOST_TERMS else [*terms[: MOST_TERMS - 2], "…", terms[-1]]
    return f"{' + '.join(shown)} = {number(total)}"
