"""What can be seen to be wrong in one position, without looking ahead."""

import math
from collections.abc import Callable, Iterator, Sized
from numbers import Integral, Real
from typing import Any, NamedTuple

from ..api import call_compiled
from ..errors import CompileError
from ..protocol import MAX_MOVES
from ..traits import has
from .faults import Broken, Fault, Kind, Line, call


class Face(NamedTuple):
    """What a position shows of itself. Its value is its result, or else its estimate."""

    turn: int
    moves: frozenset[Any]
    value: float


def face(line: Line) -> Face:
    """A position's face. Raises Broken unless it follows the protocol."""

    def require(holds: bool, problem: str, kind: Kind = "protocol") -> None:
        if not holds:
            raise Broken(Fault(kind, line.moves, problem))

    game = type(line.position)
    for method in "turn", "moves", "play", "result":
        require(has(game, method), f"the position, a {game.__name__}, has no {method}() method")
    turn, moves = line.ask("turn"), line.ask("moves")
    require(turn in (0, 1), f"turn() is {turn!r}, which is not 0 or 1", "turn")
    require(isinstance(moves, Sized), f"moves() gives a {type(moves).__name__}, not a list")
    require(is_hashable(tuple(moves)), "moves() gives a move that cannot be hashed")
    require(len(set(moves)) == len(moves), "moves() gives the same move twice")
    method = "estimate" if len(moves) else "result"
    value = line.ask(method) if has(game, method) else 0
    is_number = isinstance(value, Real) or hasattr(value, "__float__")
    require(is_number and value == value, f"{method}() is {value!r}, which is not a number")
    if not has(game, "key"):
        require(is_hashable(line.position), "the position cannot be hashed, and has no key()")
    elif len(moves):
        require(is_hashable(line.ask("key")), "key() cannot be hashed")
    for hook, (fits, wanted) in SHAPES.items():
        if len(moves) and has(game, hook) and not fits(answer := line.ask(hook)):
            require(False, f"{hook}() is {answer!r}, which is not {wanted}")
    return Face(turn, frozenset(moves), value)


def is_mask(value: Any) -> bool:
    return isinstance(value, Integral) and int(value) >= 0


def is_bounds(value: Any) -> bool:
    match value:
        case (Real(), Integral()), (Real(), Integral()):
            return True
    return False


SHAPES: dict[str, tuple[Callable[[Any], bool], str]] = {
    "move_mask": (is_mask, "a mask"),
    "candidates": (is_mask, "a mask"),
    "bounds": (is_bounds, "two pairs of a result and its plies"),
    "max_margin": (lambda value: isinstance(value, Real), "a number"),
}


def is_hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


def appearance(line: Line) -> tuple[Any, ...]:
    """All that should stay the same about one object. Private caches are free to change."""
    seen, position = face(line), line.position
    key = line.ask("key") if seen.moves and has(type(position), "key") else None
    return seen, key, repr(position), is_hashable(position) and hash(position)


def hook_faults(line: Line, legal: frozenset[Any]) -> Iterator[Fault]:
    """The hooks that restate the rules, and get them wrong."""
    game = type(line.position)

    def fault(problem: str) -> Fault:
        return Fault("hook", line.moves, problem)

    if has(game, "over") and bool(over := line.ask("over")) == bool(legal):
        yield fault(f"over() is {over}, but moves() is {line.ask('moves')}")
    if has(game, "move_mask") and set(listed := members(line.ask("move_mask"))) != legal:
        yield fault(f"move_mask() holds {listed}, but moves() is {line.ask('moves')}")
    if legal and has(game, "candidates"):
        listed = members(line.ask("candidates"))
        if not (listed and legal.issuperset(listed)):
            yield fault(f"candidates() holds {listed}, but moves() is {line.ask('moves')}")
    if has(game, "sequel") and has(game, "candidates") and not is_forced(line, *line.ask("sequel")):
        yield fault(f"sequel() is {line.ask('sequel')}, where lone candidates do not lead")
    if has(game, "priority"):
        for move in legal:
            if not abs(priority := line.ask("priority", move)) <= 2**30:
                yield fault(f"{call('priority', move)} is {priority}, which is beyond ±2**30")


def is_forced(line: Line, sequel: Any, plies: int) -> bool:
    for _ in range(plies):
        if not len(line.ask("moves")) or len(listed := members(line.ask("candidates"))) != 1:
            return False
        line = line.then(*listed)
    return bool(line.position == sequel)


def members(mask: int) -> list[int]:
    return [move for move in range(int(mask).bit_length()) if mask >> move & 1]


def compiled_faults(line: Line, legal: frozenset[Any]) -> Iterator[Fault]:
    """The methods that give one answer in Python, and another as machine code."""
    if len(legal) > MAX_MOVES:
        yield Fault("compiled", line.moves, f"there are more than {MAX_MOVES} moves")
    plain = ["estimate", "key", "candidates", "bounds"] if legal else ["result"]
    calls = [(method, ()) for method in ["turn", "moves", "over", "move_mask", "sequel", *plain]]
    for method, arguments in calls + [("play", (move,)) for move in legal]:
        if not has(type(line.position), method):
            continue
        if method == "moves" and has(type(line.position), "move_mask"):
            continue  # the search reads the mask, so the list need not compile
        wanted, asked = line.ask(method, *arguments), call(method, *arguments)
        try:
            found = call_compiled(line.position, method, *arguments)
        except CompileError as error:
            yield Fault("compiled", line.moves, str(error))
            return
        except Exception as error:
            found = error
        if not agree(wanted, found):
            problem = f"{asked} is {wanted!r} in Python, but {found!r} compiled"
            yield Fault("compiled", line.moves, f"{problem}, where integers have 64 bits")
            return


def agree(wanted: Any, found: Any) -> bool:
    if isinstance(wanted, Sized):
        same_size = isinstance(found, Sized) and len(wanted) == len(found)
        return same_size and all(map(agree, wanted, found))  # type: ignore[call-overload]
    if isinstance(wanted, float) and isinstance(found, Real):
        return math.isclose(wanted, found, abs_tol=1e-12)  # sums may be rounded differently
    return bool(wanted == found)
