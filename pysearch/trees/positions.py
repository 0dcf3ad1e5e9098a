"""A game's own tree, to a depth, from the position protocol alone. Player 0 is MAX."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import count
from math import inf
from typing import Any, Protocol, cast

from lisp.errors import TreeError
from lisp.notation import MAX_RICH_DEPTH, TOO_DEEP, with_odds
from lisp.tree import Kind, Leaf, Payoffs, RichTree, leaf

CHANCE = -1  # the engine's, which this package does not import
MAX_NODES = 100_000
_BEYOND_FLOATS = 10**400


class Position(Protocol):
    def turn(self) -> int: ...
    def moves(self) -> Sequence[Any]: ...
    def play(self, move: Any, /) -> "Position": ...
    def result(self) -> Leaf | Payoffs: ...


class Proven(Fraction):
    """A win or a loss, as a number past every estimate."""

    @classmethod
    def of(cls, result: Leaf) -> "Proven":
        return cls(Fraction(result) + (_BEYOND_FLOATS if result > 0 else -_BEYOND_FLOATS))

    @property
    def result(self) -> int | float:
        result = self - (_BEYOND_FLOATS if self > 0 else -_BEYOND_FLOATS)
        return int(result) if result.denominator == 1 else float(result)

    def __str__(self) -> str:
        margin = abs(self.result)
        return ("win" if self > 0 else "loss") + (f" by {margin}" if margin != 1 else "")


def game_tree(start: Position, depth: int, move_name: Callable[[Any], str] = str) -> RichTree:
    """Every line of play to this depth, with results at its ends and estimates at the horizon."""
    if type(depth) is not int or depth < 0:
        raise TreeError(f"depth must be a whole number from 0, not {depth!r}")
    made = count(1)
    results: list[Leaf | Payoffs] = []
    estimates: list[Leaf | Payoffs] = []
    turns: set[int] = set()

    def grow(position: Position, left: int, move: str, level: int) -> RichTree:
        if next(made) > MAX_NODES:
            raise TreeError(f"depth {depth} has over {MAX_NODES:,} positions; try a smaller depth")
        moves = list(position.moves())
        if not moves or left == 0:
            evaluate = getattr(position, "estimate", None) if moves else position.result
            value = _value(evaluate() if evaluate else 0)
            (estimates if moves else results).append(value)
            return RichTree(value=value, move=move, position=position)
        if level == MAX_RICH_DEPTH:
            raise TreeError(TOO_DEEP)
        turns.add(turn := int(position.turn()))
        children = []
        for choice in moves:
            child = position.play(choice)
            if child is position and (child.turn(), list(child.moves())) != (turn, moves):
                raise TreeError("play changed its position; it must return a new one")
            children.append(grow(child, left - (turn != CHANCE), move_name(choice), level + 1))
        if turn == CHANCE:
            odds: Sequence[Leaf] = getattr(position, "odds", list)()
            children = with_odds(children, [leaf(p, "a probability") for p in odds], None)
        return RichTree(tuple(children), kind=turn, move=move, position=position)

    def finished(node: RichTree) -> RichTree:
        if node.children:
            kind = "chance" if node.kind == CHANCE else node.kind if players else sides[node.kind]
            return replace(node, children=tuple(map(finished, node.children)), kind=kind)
        if players:
            return replace(node, value=_payoffs(cast(Leaf | Payoffs, node.value), players))
        if is_ranked and node.value and not cast(Position, node.position).moves():
            return replace(node, value=Proven.of(cast(Leaf, node.value)))
        return node

    tree = grow(start, depth, "", 0)
    sides: dict[Kind | None, Kind] = {0: "max", 1: "min"}
    lengths = [len(value) for value in results + estimates if isinstance(value, tuple)]
    players = max([*lengths, *(turn + 1 for turn in turns if lengths or turn > 1)], default=0)
    if min(turns, default=0) < CHANCE:
        raise TreeError(f"turn() gave {min(turns)}, which is neither a player nor CHANCE")
    is_averaged = bool(players or getattr(start, "odds", None))
    is_ranked = not is_averaged and _outranks(
        cast(list[Leaf], estimates), cast(list[Leaf], results)
    )
    return finished(tree)


def _value(value: Any) -> Leaf | Payoffs:
    role = "a result or an estimate"
    return tuple(leaf(v, role) for v in value) if isinstance(value, tuple) else leaf(value, role)


def _payoffs(value: Leaf | Payoffs, players: int) -> Payoffs:
    if not isinstance(value, tuple) and (players == 2 or value == 0):
        return (value, *[0 - value] * (players - 1))
    if not isinstance(value, tuple) or len(value) != players:
        raise TreeError(f"a result or an estimate needs {players} payoffs, but one is {value}")
    return value


def _outranks(estimates: list[Leaf], results: list[Leaf]) -> bool:
    """Whether an estimate is as large as a win or a loss, which must still count for more."""
    margins = [max(result, -result) for result in results if result]
    least = min(margins, default=inf)
    return any(not -least < estimate < least for estimate in estimates)
