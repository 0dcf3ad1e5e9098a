"""Moves that the engine can hash, and that their own library still takes for its own."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from pysearch.engine import GameError


class ListMove(list[Any]):
    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self))


class DictMove(dict[Any, Any]):
    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


def hashable_moves(moves: Iterable[Any]) -> tuple[Any, ...]:
    """The moves, each equal to the one that it stands for."""
    moves = tuple(moves)
    try:
        hash(moves)
        return moves
    except TypeError:
        pass
    with suppress(TypeError):  # flat lists are the usual trouble, and need no walk in Python
        if set(map(type, moves)) == {list}:
            hash(tuple(map(tuple, moves)))
            return tuple(map(ListMove, moves))
    return tuple(map(hashable, moves))


def hashable(move: Any) -> Any:
    match move:
        case list():
            return ListMove(hashable_moves(move))
        case tuple():
            parts = hashable_moves(move)
            return move._make(parts) if hasattr(move, "_make") else parts
        case dict():
            return DictMove(zip(move, hashable_moves(move.values()), strict=True))
        case set():
            return frozenset(move)
    if type(move).__hash__ is None:
        name = type(move).__name__
        raise GameError(f"a move must be hashable, or a list, dict or set, and a {name} is not")
    return move
