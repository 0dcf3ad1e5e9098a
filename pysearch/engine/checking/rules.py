"""What can be seen to be wrong in one position, without looking ahead."""

from collections.abc import Callable, Hashable, Iterator, Sized
from numbers import Integral, Real
from typing import Any, NamedTuple

from pysearch.compiler.keys import is_hashable, key_of

from ..backends.hooks import members, odds
from ..errors import GameError
from ..methods.players import length_of
from ..protocol import CHANCE, MAX_PLAYERS
from ..results import MoveMap
from ..traits import has
from .faults import Broken, Fault, Kind, Line, call


class Face(NamedTuple):
    """What a position shows of itself. Its value is its result, or else its estimate."""

    turn: int
    moves: MoveMap[Any, bool]
    value: Any


def face(line: Line) -> Face:
    """A position's face. Raises Broken unless it follows the protocol."""

    def require(holds: bool, problem: str, kind: Kind = "protocol") -> None:
        if not holds:
            raise Broken(Fault(kind, line.moves, problem))

    game = type(line.position)
    for method in "turn", "moves", "play", "result":
        require(has(game, method), f"the position, a {game.__name__}, has no {method}() method")
    turn, moves = line.ask("turn"), line.ask("moves")
    is_known = turn in range(CHANCE, MAX_PLAYERS)
    require(is_known, f"turn() is {turn!r}, which is not 0, 1, a later player or CHANCE", "turn")
    require(
        turn != CHANCE or has(game, "odds"), f"turn() is {turn}, but there is no odds()", "turn"
    )
    require(isinstance(moves, Sized), f"moves() gives a {type(moves).__name__}, not a list")
    legal = MoveMap((move, True) for move in moves)
    require(len(legal) == len(moves), "moves() gives the same move twice")
    method = "estimate" if len(moves) else "result"
    value: Any = line.ask(method) if has(game, method) else 0
    is_value = all(map(is_number, value)) if length_of(value) else is_number(value)
    require(is_value, f"{method}() is {value!r}, which is not a number, or one for each player")
    if turn == CHANCE and len(moves):
        require_odds(line, len(moves))
    for hook, (fits, wanted) in SHAPES.items():
        if len(moves) and has(game, hook) and not fits(answer := line.ask(hook)):
            require(False, f"{hook}() is {answer!r}, which is not {wanted}")
    return Face(int(turn), legal, tuple(value) if length_of(value) else value)


def is_number(value: Any) -> bool:
    return (isinstance(value, Real) or hasattr(value, "__float__")) and bool(value == value)


def require_odds(line: Line, outcomes: int) -> None:
    given = line.ask("odds")
    try:
        if len(odds(line.position)) == outcomes:
            if not has(type(line.position), "value_range") or is_range(line.ask("value_range")):
                return
            problem = f"value_range() is {line.ask('value_range')!r}, which is not two numbers"
        else:
            problem = f"odds() is {given!r}, which is not one for each of the {outcomes} moves"
    except GameError as error:
        problem = str(error)
    except (TypeError, ValueError):
        problem = f"odds() is {given!r}, which is not a list of numbers"
    raise Broken(Fault("odds", line.moves, problem))


def is_range(value: Any) -> bool:
    return length_of(value) == 2 and all(map(is_number, value))


def is_mask(value: Any) -> bool:
    return isinstance(value, Integral) and int(value) >= 0


def is_bounds(value: Any) -> bool:
    match value:
        case (Real(), Integral()), (Real(), Integral()):
            return True
    return False


SHAPES: dict[str, tuple[Callable[[Any], bool], str]] = {
    "noisy_moves": (lambda value: isinstance(value, Sized), "a list"),
    "move_mask": (is_mask, "a mask"),
    "candidates": (is_mask, "a mask"),
    "bounds": (is_bounds, "two pairs of a result and its plies"),
    "max_margin": (lambda value: isinstance(value, Real), "a number"),
    "banked": (lambda value: length_of(value) == 2 and is_number(value[0]), "a lead and a key"),
    "max_total": (is_number, "a number"),
}


def table_key(line: Line) -> Hashable:
    """What the table knows a position by, if the game has a `key` for that."""
    if not has(type(line.position), "key"):
        return None
    line.ask("key")
    return key_of(line.position)


def appearance(line: Line) -> tuple[Any, ...]:
    """All that should stay the same about one object. Private caches are free to change."""
    seen, position = face(line), line.position
    key = table_key(line) if seen.moves else None
    return seen, key, repr(position), is_hashable(position) and hash(position)


def hook_faults(line: Line, legal: MoveMap[Any, bool]) -> Iterator[Fault]:
    """The hooks that restate the rules, and get them wrong."""
    game = type(line.position)

    def fault(problem: str) -> Fault:
        return Fault("hook", line.moves, problem)

    if has(game, "over") and bool(over := line.ask("over")) == bool(legal):
        yield fault(f"over() is {over}, but moves() is {line.ask('moves')}")
    if has(game, "move_mask") and set(listed := members(line.ask("move_mask"))) != set(legal):
        yield fault(f"move_mask() holds {listed}, but moves() is {line.ask('moves')}")
    if legal and has(game, "candidates"):
        listed = members(line.ask("candidates"))
        if not (listed and all(move in legal for move in listed)):
            yield fault(f"candidates() holds {listed}, but moves() is {line.ask('moves')}")
    if legal and has(game, "noisy_moves") and not all(m in legal for m in line.ask("noisy_moves")):
        yield fault(f"noisy_moves() is {line.ask('noisy_moves')}, which are not all legal")
    if legal and has(game, "playout_move") and line.ask("turn") != CHANCE:
        for random in 0, 3**19 * len(line.moves) % 2**31, 2**31 - 1:
            if (move := line.ask("playout_move", random)) not in legal:
                yield fault(f"{call('playout_move', random)} is {move!r}, which is not legal")
    if has(game, "priority"):
        for move in legal:
            if not abs(priority := line.ask("priority", move)) <= 2**30:
                yield fault(f"{call('priority', move)} is {priority}, which is beyond ±2**30")
