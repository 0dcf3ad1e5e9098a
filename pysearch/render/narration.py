"""A search in words: its labels, its rules and its outcome. Every format takes them from here."""

from functools import lru_cache
from math import inf

from lisp.reader.printer import show
from lisp.reader.source import printable
from lisp.tree import UNKNOWN, Leaf, Payoffs
from pysearch.trees.positions import Proven
from pysearch.trees.record import Node, Record
from pysearch.trees.stepper import IN_WORDS

LONGEST = 60  # characters of a number or a name; the middle of a longer one is left out
SIGNS = {"=": "=", "<=": "≤", ">=": "≥"}


def shortened(text: str) -> str:
    return text if len(text) <= LONGEST else f"{text[:20]}…{text[-20:]}"


def number(value: Leaf | Payoffs | str) -> str:
    """A leaf's value, or its payoffs."""
    if isinstance(value, tuple):
        return shortened(f"({' '.join(map(_number, value))})")
    return _number(value)


@lru_cache(maxsize=4096, typed=True)  # numbers recur, and a huge one is slow to print
def _number(value: Leaf | str) -> str:
    if isinstance(value, Proven):
        return str(value)
    return "∞" if value == inf else "-∞" if value == -inf else shortened(show(value))


def counted(count: int, one: str = "leaf", many: str = "leaves") -> str:
    return f"{count:,} {one if count == 1 else many}"


def mover(node: Node) -> str:
    """Who moves at an inner node: MAX, MIN, chance, or player 1, 2 and so on."""
    if node.kind == "player":
        return f"player {node.player + 1}"
    return "chance" if node.kind == "chance" else node.kind.upper()


def name(node: Node) -> str:
    return shortened(node.name)


def subject(node: Node) -> str:
    owner = mover(node) + "'s" * (node.kind == "player")
    return f"{owner} node {name(node)}"


def branch(node: Node) -> str:
    """What is written on the edge above a node: its move, its odds, both or nothing."""
    if node.odds is None:
        return node.move and shortened(node.move)
    return f"{shortened(node.move)} ({number(node.odds)})" if node.move else number(node.odds)


def window(alpha: Leaf, beta: Leaf) -> list[str]:
    return [f"α={number(alpha)}", f"β={number(beta)}"]


def label(node: Node) -> str:
    """What is written on or beside a node: `3`, `≤2`, a fold's `8 leaves`, or nothing.

    In max-n, the bound is on the payoff of the player who moves there: `(1 ≥7 1)`.
    """
    if node.value is None:
        return counted(node.size) if node.folded else ""
    if node.relation == "=":
        return number(node.value)
    sign = SIGNS[node.relation]
    if isinstance(node.value, tuple):
        payoffs = [sign * (i == node.player) + number(p) for i, p in enumerate(node.value)]
        return shortened(f"({' '.join(payoffs)})")
    return sign + number(node.value)


def title(record: Record) -> str:
    return printable(record.title if len(record.title) <= 2 * LONGEST else shortened(record.title))


def setting(record: Record) -> str:
    """Who moves first, and whatever differs from the defaults."""
    rules = record.conventions
    remarks = [
        (record.players, f"{record.players} players"),
        (True, f"{mover(record.root)} moves first"),
        (record.window != (-inf, inf), f"from {' '.join(window(*record.window))}"),
        (rules.range, "leaves from {} to {}".format(*map(number, rules.range or (0, 0)))),
        (rules.sum, f"payoffs sum to at most {number(rules.sum or 0)}"),
        (rules.order == "right", "right to left"),
        (rules.ties == "keep", "ties do not cut"),
        (rules.fail == "hard", "fail-hard"),
        (not rules.deep_cuts, "no deep cuts"),
        (not rules.pruning, "no pruning"),
    ]
    return sentence_of(", ".join(remark for applies, remark in remarks if applies))


def rules(record: Record, windows: bool = True) -> str:
    """All that a student must know to work a sheet: the setting, and then the defaults too.

    A sheet without `windows` has no room to write α and β in.
    """
    kept = record.conventions
    sentences = [setting(record)]
    if kept.order == "left":
        sentences.append("Search from left to right.")
    if record.players:
        sentences.append("Of equally good moves, a player takes the first.")
    if record.has_chance:
        sentences.append("A chance node is worth the average of its outcomes, by their odds.")
    if record.has_windows:
        if record.has_chance:
            star1 = "It prunes too, by Star1, and hands down windows within the leaves' range."
            sentences.append(star1 if kept.range else "It never cuts, and hands down no bound.")
        sentences += ["Ties cut (α ≥ β)."] * (kept.ties == "cut")
        sentences += ["Write each node's α and β as they are on entry."] * windows
    elif prunes(record):
        sentences.append(f"Use shallow pruning{', in which ties cut' * (kept.ties == 'cut')}.")
    return " ".join(sentences)


def task(record: Record, windows: bool = True) -> str:
    """What a blank sheet asks."""
    if any(node.value == UNKNOWN for node in record.nodes.values()):
        asked = "For each range of the leaf ?, give the root's value and the leaves that are cut."
        windows = False
    elif prunes(record):
        asked = "Strike the branches that get cut, and fill in the values."
    else:
        asked = "Fill in the values."
    return f"{rules(record, windows)} {asked}"


def outcome(record: Record) -> str:
    value = f"payoffs are {number(record.value)}"
    if not record.players:
        value = f"value is {IN_WORDS[record.root.relation]}{number(record.value)}"
    return f"The {value}, with {record.leaves:,} of {counted(record.root.size)} read."


def prunes(record: Record) -> bool:
    return record.conventions.pruning and not (record.players and record.conventions.sum is None)


def tidy(value: Leaf) -> Leaf:
    """A sum or a difference of floats, without the noise of its last digits."""
    return round(value, 12) if isinstance(value, float) else value


def sentence_of(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."
