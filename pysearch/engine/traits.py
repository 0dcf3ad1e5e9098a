"""Reading a position through whichever hooks its game has.

The flags below are placeholders. Each game gets its own copy of the search in which they are
constants (see `specialising`), so that compiled code holds only the branches that it takes.
"""

from typing import Any

from .protocol import Hooks
from .scores import INFINITY, estimate_score, outcome_score

SOLVING = False  # searching to the end of the game, not to a depth
SCREENING = False  # solving a game that offers bounds or candidates
MASKED = False  # moves come as a mask, not as a list
FIRST_WATCHED_PLY = 0  # where the solver starts to look for repetitions
HAS_BOUNDS = HAS_CANDIDATES = HAS_ESTIMATE = HAS_KEY = HAS_MAX_MARGIN = False
HAS_MOVE_MASK = HAS_NEARLY_OVER = HAS_OVER = HAS_PRIORITY = HAS_PROMISE = HAS_SEQUEL = False

Moves = Any  # a mask or a list

SEARCH_HOOKS = ("estimate", "key", "over", "move_mask", "priority", "max_margin")
SOLVER_HOOKS = ("candidates", "bounds", "sequel", "promise", "nearly_over")


def has(game: type, method: str) -> bool:
    """Whether a game offers a method. A field or a property of the same name is no offer."""
    return callable(getattr(game, method, None))


def flags(game: type, solving: bool) -> dict[str, Any]:
    """The flags' values for one kind of search of one game."""
    hooks = {name for name in SEARCH_HOOKS + SOLVER_HOOKS * solving if has(game, name)}
    return {
        "SOLVING": solving,
        "SCREENING": bool(hooks & {"bounds", "candidates"}),
        "MASKED": bool(hooks & {"move_mask", "candidates"}),
        # A game with bounds is surely finite, and an endless line gets this far at once anyway.
        "FIRST_WATCHED_PLY": 128 if "bounds" in hooks else 0,
        **{f"HAS_{name.upper()}": name in hooks for name in SEARCH_HOOKS + SOLVER_HOOKS},
    }


def moves_of(position: Hooks) -> Moves:
    """The moves to search, which are none when the game is over."""
    if HAS_CANDIDATES:
        return 0 if is_over(position) else position.candidates()
    if HAS_MOVE_MASK:
        return position.move_mask()
    return position.moves()


def count_of(moves: Moves) -> int:
    """How many moves there are."""
    if MASKED:
        return int(moves.bit_count())
    return len(moves)


def take(moves: Moves, index: int) -> tuple[Any, Moves]:
    """The next move, and what to take the one after it from."""
    if MASKED:
        return (moves & -moves).bit_length() - 1, moves & (moves - 1)
    return moves[index], moves


def is_over(position: Hooks) -> bool:
    """Whether the game is over, by the cheapest test that it offers."""
    if HAS_OVER:
        return position.over()
    if HAS_MOVE_MASK:
        return position.move_mask() == 0
    return len(position.moves()) == 0


def key_of(position: Hooks) -> Any:
    """What the table knows a position by."""
    if HAS_KEY:
        return position.key()
    return position


def final_score(position: Hooks, ply: int) -> int:
    """A finished game's score, for the player whose turn it would be."""
    score = outcome_score(position.result(), ply)
    return -score if position.turn() else score


def guessed_score(position: Hooks) -> int:
    """An unfinished game's estimated score, for the player to move."""
    if HAS_ESTIMATE:
        score = estimate_score(position.estimate())
        return -score if position.turn() else score
    return 0


def score_range(position: Hooks, ply: int) -> tuple[int, int]:
    """The game's bounds on the score of an unfinished position."""
    if HAS_BOUNDS:
        (worst, worst_plies), (best, best_plies) = position.bounds()
        return outcome_score(worst, ply + worst_plies), outcome_score(best, ply + best_plies)
    return -INFINITY, INFINITY
