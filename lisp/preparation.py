"""Making a rich tree ready to search: every turn stated, every leaf checked, every sum exact."""

import math
import sys
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple, TypeVar, cast

from lisp.errors import TreeError
from lisp.notation import TOLERANCE, rich
from lisp.reader.printer import show
from lisp.tree import UNKNOWN, Kind, Leaf, Payoffs, RichTree, leaf

Value = TypeVar("Value")


class Prepared(NamedTuple):
    """A tree to search, with the conversions into the numbers of its search and back out.

    Where values are added up, a float counts as the decimal that it shows, so that no rounding
    can make or break a tie, and 0.1 × 3 comes out as 0.3.
    """

    tree: RichTree
    adds: bool
    has_floats: bool

    def inward(self, value: Value) -> Value:
        return cast(Value, _each(exact, value)) if self.adds else value

    def outward(self, value: Value) -> Value:
        restore = partial(as_written, has_floats=self.has_floats)
        return cast(Value, _each(restore, value)) if self.adds else value


def exact(number: Value) -> Value | Fraction:
    """A finite float as the decimal that it shows. Anything else stays as it is."""
    is_decimal = isinstance(number, float) and math.isfinite(number)
    return Fraction(repr(number)) if is_decimal else number


def as_written(number: Value, has_floats: bool) -> Value | Leaf:
    """A ratio as a tree with floats, or one without, would have it. Anything else stays."""
    if not isinstance(number, Fraction):
        return number
    if has_floats and abs(number) < sys.float_info.max:
        return float(number)
    return number.numerator if number.denominator == 1 else number


def for_two(tree: object, first: str = "max", limits: tuple[Leaf, Leaf] | None = None) -> Prepared:
    """A tree for MAX and MIN, whose leaves must lie within the limits, if there are any."""
    if first not in ("max", "min"):
        raise TreeError(f"first must be 'max' or 'min', not {first!r}")
    node = rich(tree)
    low, high = checked_range(limits) or (-math.inf, math.inf)
    for end in _leaves(node):
        if isinstance(end.value, tuple):
            raise TreeError("this tree has a payoff for each player, so it needs max-n", end.place)
        if not low <= cast(Leaf, end.value) <= high:
            message = f"the leaf {show(end.value)} is outside the range {show(low)} to {show(high)}"
            raise TreeError(message, end.place)
    return _prepared(with_turns(node, cast(Kind, first)))


def for_players(
    tree: object, players: int | None = None, total: Leaf | None = None, first: int = 1
) -> Prepared:
    """A tree of payoffs, which must be 0 or more and sum to at most the total, if there is one."""
    node = with_payoffs(rich(tree), players)
    total = checked_sum(total)
    for end in _leaves(node):
        payoffs = cast(Payoffs, end.value)
        slack = TOLERANCE * any(isinstance(payoff, float) for payoff in payoffs)
        if total is not None and (min(payoffs) < 0 or sum(payoffs) > total + slack):
            rule = f"each must be 0 or more, and together at most {show(total)}"
            raise TreeError(f"the payoffs {show(payoffs)} break the sum: {rule}", end.place)
    if type(first) is not int or not 1 <= first <= player_count(node):
        raise TreeError(f"first must be a player from 1 to {player_count(node)}, not {first!r}")
    return _prepared(with_turns(node, first - 1))


def checked_range(limits: Any) -> tuple[Leaf, Leaf] | None:
    """The least and the most that a leaf can be, as plain numbers."""
    if limits is None:
        return None
    if isinstance(limits, list | tuple) and len(limits) == 2:
        low, high = (leaf(end, "an end of the range") for end in limits)
        if -math.inf < low < high < math.inf:
            return low, high
    raise TreeError("a range is two finite numbers, the lower first, such as 0 and 10")


def checked_sum(total: Any) -> Leaf | None:
    """The most that a leaf's payoffs can add up to, as a plain number."""
    if total is not None and not 0 < leaf(total, "the sum") < math.inf:
        raise TreeError("the sum of the payoffs must be a finite number above 0")
    return None if total is None else leaf(total)


def player_count(tree: object) -> int:
    """How many payoffs a tree's leaves have, which is 0 if they are numbers."""
    while isinstance(tree, RichTree):
        tree = tree.children[0] if tree.children else tree.value
        if isinstance(tree, tuple):
            return len(tree)
    return 0


def has_chance(tree: object) -> bool:
    return isinstance(tree, RichTree) and any(node.kind == "chance" for node in tree.nodes())


def with_payoffs(tree: RichTree, players: int | None = None) -> RichTree:
    """The tree with its innermost lists as leaves. By default, the first gives their length."""

    def convert(node: RichTree) -> RichTree:
        nonlocal players
        if any(child.children or isinstance(child.value, tuple) for child in node.children):
            children = tuple(map(convert, node.children))
            [inner, *others] = node.children
            is_named = node.name and node.kind is None and not (others or inner.name or inner.move)
            if is_named and inner.children and not children[0].children:  # so it is a named leaf
                return replace(node, children=(), value=children[0].value)
            return replace(node, children=children)
        payoffs = node.value if isinstance(node.value, tuple) else [c.value for c in node.children]
        players = players or len(payoffs) or 2
        is_bare = node.kind is None and not any(c.name or c.move for c in node.children)
        if len(payoffs) != players or UNKNOWN in payoffs or not is_bare:
            example = show(list(range(1, min(players, 9) + 1)))
            message = f"a leaf needs a payoff for each of the {players} players, as in {example}"
            raise TreeError(message, node.place)
        return replace(node, children=(), value=cast(Payoffs, tuple(payoffs)))

    if players is not None and (type(players) is not int or players < 1):
        raise TreeError(f"players must be a whole number from 1, not {players!r}")
    return convert(tree)


def with_turns(tree: RichTree, first: Kind) -> RichTree:
    """The tree with who moves at every inner node, and with the odds of every outcome."""
    players = player_count(tree)

    def state(node: RichTree, mover: Kind, odds: Leaf | None) -> RichTree:
        if not node.children:
            return node if node.odds == odds else replace(node, odds=odds)
        kind = mover if node.kind is None or (players and node.kind == "max") else node.kind
        shares = [None] * len(node.children) if kind != "chance" else _odds(node)
        if isinstance(kind, int) and kind < players:
            mover = (kind + 1) % players
        elif kind in ("max", "min") and not players:
            mover = "min" if kind == "max" else "max"
        elif kind != "chance":
            who = "MIN" if isinstance(kind, str) else f"player {kind + 1}"
            who_plays = f"{players} players' payoffs" if players else "numbers for MAX and MIN"
            raise TreeError(f"{who} moves here, but the leaves are {who_plays}", node.place)
        children = [state(c, mover, p) for c, p in zip(node.children, shares, strict=True)]
        return replace(node, children=tuple(children), kind=kind, odds=odds)

    return state(tree, first, None)


def _odds(node: RichTree) -> list[Leaf | None]:
    odds = [child.odds for child in node.children]
    return [Fraction(1, len(odds))] * len(odds) if None in odds else odds


def _leaves(tree: RichTree) -> list[RichTree]:
    leaves = [node for node in tree.nodes() if not node.children]
    if unknown := next((node for node in leaves if node.value == UNKNOWN), None):
        message = "this leaf is unknown; `pysearch explain` gives the answer for each range of it"
        raise TreeError(message, unknown.place)
    return leaves


def _prepared(tree: RichTree) -> Prepared:
    if not (player_count(tree) or has_chance(tree)):
        return Prepared(tree, adds=False, has_floats=False)
    has_floats = False
    for node in tree.nodes():
        for number in node.odds, *(node.value if isinstance(node.value, tuple) else [node.value]):
            has_floats |= isinstance(number, float)
            if isinstance(number, float) and math.isinf(number):
                raise TreeError("an infinite leaf cannot be averaged or added up", node.place)
    return Prepared(_in_decimals(tree, 1), True, has_floats)


def _in_decimals(node: RichTree, scale: Leaf) -> RichTree:
    """Odds that sum to 1 only roughly are scaled, so that an average stays within the range."""
    total = sum(exact(child.odds or 0) for child in node.children)
    return replace(
        node,
        children=tuple([_in_decimals(child, total) for child in node.children]),
        value=_each(exact, node.value),
        odds=None if node.odds is None else Fraction(exact(node.odds)) / scale,
    )


def _each(convert: Callable[[Any], object], value: Any) -> Any:
    return tuple(map(convert, value)) if isinstance(value, tuple) else convert(value)
