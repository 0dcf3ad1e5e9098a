"""The notation of rich trees: a list may begin with a kind, a name and keywords.

    (max A :moves (left right) (B 3 12) (chance :p (1/4 3/4) 2 (last 4)))

The lists may be the reader's forms, Hy's quoted forms, or Python's lists with strings in them.
"""

import math
import re
import reprlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import count
from typing import Literal

from lisp.errors import TreeError
from lisp.reader.atoms import number
from lisp.reader.forms import BACKQUOTE, QUOTE, Form, List, Symbol
from lisp.reader.printer import show
from lisp.reader.source import Place, printable
from lisp.tree import (
    NODE,
    UNKNOWN,
    AnyTree,
    Kind,
    Leaf,
    RichTree,
    is_from_hy,
    leaf,
    refuse_position,
)

MAX_RICH_DEPTH = 200
MAX_RICH_NODES = 1_000_000
TOO_DEEP = f"the tree is nested past the limit of {MAX_RICH_DEPTH} levels"
TOO_LARGE = f"the tree is over the limit of {MAX_RICH_NODES:,} nodes"
TOLERANCE = Fraction(1, 10**9)  # of a sum of floats
KINDS: dict[str, Kind] = {"max": "max", "min": "min", "chance": "chance"}
KEYWORDS = ":moves", ":p", ":player", ":name"
EXAMPLE = "a tree looks like ((3 12) (2 4)) or, with names, (A (B 3 12) (C 2 4))"

_NAME = re.compile(r"(?![-+]?(?:inf|infinity|nan)$|nil$)[*_]*[^\W\d_]", re.IGNORECASE)
_BARE = re.compile(r"[^\W\d_][\w*+/<>=!?.-]*")
_PLAIN_ITEM = re.compile(r"[(\[]|[^\s()\[\],]+")

Item = tuple[Form, Place | None]


class NotATreeError(TreeError):
    """Good data, but not a tree."""


def rich(data: Form, place: Place | None = None) -> RichTree:
    """The tree that some data spells, validated whole. `place` is where it was written."""
    made = count(1)

    def build(data: Form, place: Place | None, levels: int) -> RichTree:
        if isinstance(data, RichTree):
            return data
        if next(made) > MAX_RICH_NODES:
            raise TreeError(TOO_LARGE, place)
        if not isinstance(data, NODE):
            return RichTree(value=_value(data, place), place=place)
        if levels == 0:
            raise TreeError(TOO_DEEP, place)
        words, options, items = _parts(data, place)
        return _node(words, options, [build(*item, levels - 1) for item in items], place)

    return build(data, place, MAX_RICH_DEPTH)


def with_odds(
    children: Sequence[RichTree], odds: Sequence[Leaf], place: Place | None
) -> list[RichTree]:
    """A chance node's children with their odds, which must sum to 1."""
    if len(odds) != len(children):
        raise TreeError(f"there are {len(odds)} odds for {len(children)} outcomes", place)
    if outside := [p for p in odds if not 0 <= p <= 1 + TOLERANCE]:
        raise TreeError(f"odds are from 0 to 1, but one is {show(outside[0])}", place)
    total = sum(odds)
    if max(total - 1, 1 - total) > (TOLERANCE if isinstance(total, float) else 0):
        shown = f"{total:.12g}" if isinstance(total, float) else show(total)
        raise TreeError(f"these odds sum to {shown}, and not to 1; a third is 1/3", place)
    return [replace(child, odds=p) for child, p in zip(children, odds, strict=True)]


def _parts(
    data: Sequence[Form], place: Place | None
) -> tuple[list[Item], dict[str, Item], list[Item]]:
    """A list's leading words, its keywords' values, and its children."""
    refuse_position(data)
    words: list[Item] = []
    options: dict[str, Item] = {}
    children: list[Item] = []
    items = _items(data, place)
    for item, at in items:
        if keyword := _keyword(item):
            if keyword not in KEYWORDS or keyword in options:
                known = ", ".join(KEYWORDS)
                raise NotATreeError(f"a node takes {known} once each, so not this keyword", at)
            if (value := next(items, None)) is None:
                raise TreeError(f"{keyword} needs a value after it", at)
            options[keyword] = value
        elif isinstance(item, Symbol) and item in (QUOTE, BACKQUOTE):
            raise NotATreeError("a quote goes before a whole tree, and not inside one", at)
        elif not children and _NAME.match(_text(item, at) or ""):
            words.append((item, at))
        else:
            children.append((item, at))
    return words, options, children


def _node(
    words: list[Item], options: dict[str, Item], children: list[RichTree], place: Place | None
) -> RichTree:
    name, kind = "", None
    for word, at in words:
        text = _label(word, at)
        if text.lower() in KINDS and kind is None:
            kind = KINDS[text.lower()]
        elif text.lower() not in KINDS and not name:
            name = text
        else:
            raise _not_a_number(word, at)
    if not children:
        if words:
            raise _not_a_number(*words[-1])
        raise NotATreeError("the tree has an empty list, which has no value", place)
    if ":name" in options:
        name = _label(*options[":name"])
    if ":player" in options:
        player, at = options[":player"]
        if kind or not isinstance(player, int) or player < 1:
            raise TreeError(":player takes a number from 1, in place of max, min or chance", at)
        kind = int(player) - 1
    if ":p" in options:
        if kind != "chance":
            message = "only a chance node has odds, as in (chance :p (1/4 3/4) 8 2)"
            raise TreeError(message, options[":p"][1])
        odds = [_number(*item) for item in _listed(*options[":p"], ":p (1/4 3/4)")]
        children = with_odds(children, odds, options[":p"][1])
    if ":moves" in options:
        moves = [_label(*item) for item in _listed(*options[":moves"], ":moves (left right)")]
        if moves and len(moves) != len(children):
            message = f"there are {len(moves)} moves for {len(children)} branches"
            raise TreeError(message, options[":moves"][1])
        children[: len(moves)] = [replace(c, move=m) for c, m in zip(children, moves, strict=False)]
    elif name and kind is None and _is_bare_leaf(children):
        return replace(children[0], name=name)
    return RichTree(tuple(children), None, name, kind, place=place)


def _is_bare_leaf(children: Sequence[RichTree]) -> bool:
    """Whether a name before these children would make a named leaf."""
    return len(children) == 1 and not children[0].children and not children[0].name


def _items(data: Sequence[Form], place: Place | None) -> Iterator[Item]:
    if place and type(data) is list:
        data = _located(data, _PLAIN_ITEM.finditer(place.source.text, place.offset + 1))
    if place and isinstance(data, List):
        return ((item, Place(place.source, at)) for item, at in zip(data, data.starts, strict=True))
    return ((item, place) for item in data)


def _located(numbers: list[Form], tokens: Iterator[re.Match[str]]) -> List:
    """The reader takes a tree of numbers as one token. Find where each item of it starts."""
    found = List()
    found.starts = []
    for item in numbers:
        token = next(tokens, None)
        found.starts.append(token.start() if token else 0)
        found.append(_located(item, tokens) if type(item) is list else item)
    return found


def _listed(data: Form, place: Place | None, example: str) -> Iterator[Item]:
    if not isinstance(data, NODE):
        raise TreeError(f"a list belongs here, as in {example}", place)
    return _items(data, place)


def _keyword(item: Form) -> str | None:
    if isinstance(item, Symbol):
        return f":{item.name.lower()}" if item.package == "KEYWORD" else None
    is_keyword = is_from_hy(item, "Keyword") or (isinstance(item, str) and item.startswith(":"))
    return str(item).lower() if is_keyword else None


def _text(item: Form, place: Place | None) -> str | None:
    """A string, or a symbol in the letter case in which it was written."""
    if not isinstance(item, Symbol):
        return str(item) if isinstance(item, str) else None
    written = place.source.text[place.offset : place.offset + len(item.name)] if place else ""
    return written if written.upper() == item.name else item.name


def _label(item: Form, place: Place | None) -> str:
    """A name or a move, which may be a number or a list such as (0 2)."""
    if (text := _text(item, place)) is not None:
        return text
    if isinstance(item, NODE) and not any(isinstance(part, NODE) for part in item):
        return f"({' '.join(_label(*part) for part in _items(item, place))})"
    return show(_number(item, place))


def _value(item: Form, place: Place | None) -> Leaf | Literal["?"]:
    if isinstance(item, Symbol) and item.name == "NIL":
        raise NotATreeError("the tree has an empty list, which has no value", place)
    return UNKNOWN if _text(item, None) == UNKNOWN else _number(item, place)


def _number(item: Form, place: Place | None) -> Leaf:
    refuse_position(item)
    try:
        is_ratio = isinstance(item, str) and "/" in item  # as JSON and Hy must write one
        return leaf(number(item) if is_ratio else item)
    except ValueError as error:
        if isinstance(item, float):
            raise TreeError(str(error), place) from None
        raise _not_a_number(item, place) from None


def _not_a_number(item: Form, place: Place | None) -> NotATreeError:
    shown = item.name.lower()[:40] if isinstance(item, Symbol) else reprlib.repr(item)
    what = f": {printable(shown)}" if isinstance(item, Symbol | str) or not place else ""
    return NotATreeError(f"a leaf is not a number{what}; {EXAMPLE}", place)


def write(tree: AnyTree, width: float = math.inf, column: int = 0) -> str:
    """A tree as text that reads back as the same tree, in lines of about this width.

    Payoffs are written as lists, so they are read back by giving the number of players.
    """
    head: list[str] = []
    children: Sequence[AnyTree] = tree if isinstance(tree, NODE) else ()
    if isinstance(tree, RichTree):
        head, children = _head(tree), tree.children
    if not children:
        value = show(tree.value if isinstance(tree, RichTree) else tree)
        return f"({' '.join([*head, value])})" if head else value
    parts = [write(child, width, column + 1) for child in children]
    line = f"({' '.join([*head, *parts])})"
    fits = "\n" not in line and column + len(line) <= width
    if fits or not any(part.startswith("(") for part in parts):
        return line
    newline = "\n" + " " * (column + 1)
    return f"({newline.join([' '.join(head)] * bool(head) + parts)})"


def _head(node: RichTree) -> list[str]:
    head: list[str] = [node.kind] if isinstance(node.kind, str) and node.children else []
    if node.name:
        is_word = _NAME.match(node.name) and node.name.lower() not in KINDS
        head.append(_spelt(node.name) if is_word else f":name {_spelt(node.name)}")
    if isinstance(node.kind, int) and node.children:
        head.append(f":player {node.kind + 1}")
    if any(child.move for child in node.children):
        head.append(f":moves ({' '.join(_spelt(child.move) for child in node.children)})")
    elif node.name and node.kind is None and _is_bare_leaf(node.children):
        head.append(":moves ()")
    odds = [child.odds for child in node.children]
    if node.kind == "chance" and odds and None not in odds:
        head.append(f":p {show(odds)}")
    return head


def _spelt(label: str) -> str:
    is_symbol = _BARE.fullmatch(label) and label.isascii() and label.upper() not in ("NIL", "QUOTE")
    if is_symbol or re.fullmatch(r"0|[1-9][0-9]{0,8}", label):
        return label
    return '"' + re.sub(r'["\\]', r"\\\g<0>", label) + '"'
