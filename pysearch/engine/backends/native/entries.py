"""What the compiler is asked to make of a game: an entry for each thing that a search calls."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any

from pysearch.compiler import Entry, Kind

from ...protocol import CHANCE
from ...traits import Traits
from .. import hooks
from ..hooks import AnyPosition, Estimate

# An entry's number is its place among the addresses that `linked.LinkedRules` holds.
NAMES = (
    *("turn", "over", "play", "moves", "result", "key", "code", "estimate", "decisive"),
    *("noisy_moves", "must_move", "priority", "max_margin", "null_move", "futility_margin"),
    *("repetition_limit", "repetition_key", "reversible_plies"),
    *("candidates", "bounds", "nearly_over"),
    *("odds", "payoffs", "guesses", "value_range", "max_total", "playout_move"),
    *("place", "plies_left", "banked", "unbanked_key"),
)
(
    TURN, OVER, PLAY, MOVES, RESULT, KEY, CODE, ESTIMATE, DECISIVE,
    NOISY_MOVES, MUST_MOVE, PRIORITY, MAX_MARGIN, NULL_MOVE, FUTILITY_MARGIN,
    REPETITION_LIMIT, REPETITION_KEY, REVERSIBLE_PLIES,
    CANDIDATES, BOUNDS, NEARLY_OVER,
    ODDS, PAYOFFS, GUESSES, VALUE_RANGE, MAX_TOTAL, PLAYOUT_MOVE,
    PLACE, PLIES_LEFT, BANKED, UNBANKED_KEY,
) = range(len(NAMES))  # fmt: skip

POSITION, WITH_MOVE, WITH_INDEX = (Kind.VALUE,), (Kind.VALUE, Kind.VALUE), (Kind.VALUE, Kind.INT)
SAMPLED_MOVES = 4  # in each position


def entries_of(
    classes: Collection[type], traits: Traits, estimate: Estimate | None
) -> dict[str, Entry]:
    """The entries that a game's traits call for."""

    def hook(name: str, call: Callable[[Any], Any], result: Kind) -> dict[str, Entry]:
        function = hooks.with_default(name, call, classes)
        return {name: Entry(function, POSITION, result)} if getattr(traits, f"has_{name}") else {}

    entries = {
        "turn": Entry(hooks.turn_of(traits), POSITION, Kind.INT),
        "over": Entry(hooks.over_of(traits), POSITION, Kind.BOOL),
        "play": Entry(hooks.player_of(classes), WITH_MOVE, Kind.VALUE),
        "moves": Entry(lambda position: position.moves(), POSITION, Kind.LIST),
        "result": Entry(lambda position: position.result(), POSITION, Kind.FLOAT),
        "key": Entry(lambda position: position, POSITION, Kind.KEY),
        "code": Entry(lambda move: move, (Kind.VALUE,), Kind.CODE),
        **hook("estimate", lambda position: position.estimate(), Kind.FLOAT),
        **hook("decisive", lambda position: position.decisive(), Kind.BOOL),
        **hook("noisy_moves", lambda position: position.noisy_moves(), Kind.LIST),
        **hook("must_move", lambda position: position.must_move(), Kind.BOOL),
        **hook("max_margin", lambda position: position.max_margin(), Kind.FLOAT),
        **hook("null_move", lambda position: position.null_move(), Kind.VALUE),
        **hook("futility_margin", lambda position: position.futility_margin(), Kind.FLOAT),
        **hook("repetition_limit", lambda position: position.repetition_limit(), Kind.INT),
        **hook("repetition_key", lambda position: position.repetition_key(), Kind.KEY),
        **hook("reversible_plies", lambda position: position.reversible_plies(), Kind.INT),
        **hook("candidates", hooks.candidates, Kind.LIST),
        **hook("bounds", hooks.bounds, Kind.FLOATS),
        **hook("nearly_over", lambda position: position.nearly_over(), Kind.BOOL),
        **hook("plies_left", lambda position: position.plies_left(), Kind.INT),
        **hook("odds", hooks.odds, Kind.FLOATS),
        **hook("value_range", hooks.value_range, Kind.FLOATS),
        **hook("max_total", lambda position: position.max_total(), Kind.FLOAT),
    }
    if estimate:
        entries["estimate"] = Entry(lambda position: estimate(position), POSITION, Kind.FLOAT)
    if traits.has_priority:
        entries["priority"] = Entry(lambda p, move: int(p.priority(move)), WITH_MOVE, Kind.INT)
    if traits.has_banked:
        entries["banked"] = Entry(lambda position: position.banked()[0], POSITION, Kind.FLOAT)
        entries["unbanked_key"] = Entry(lambda position: [position.banked()[1]], POSITION, Kind.KEY)
    if traits.has_playout_move:
        entries["playout_move"] = Entry(lambda p, n: [p.playout_move(n)], WITH_INDEX, Kind.LIST)
    if traits.has_endgame_index:
        entries["place"] = Entry(hooks.place_of, POSITION, Kind.INT)
    if players := traits.players:
        result = hooks.payoffs_of(entries.pop("result").function, "result", players)
        guess = estimate or hooks.with_default("estimate", lambda p: p.estimate(), classes, players)
        entries.pop("estimate", None)
        entries["payoffs"] = Entry(result, POSITION, Kind.FLOATS)
        entries["guesses"] = Entry(
            hooks.payoffs_of(guess, "estimate", players), POSITION, Kind.FLOATS
        )
    return entries


def sample_calls(
    entries: Mapping[str, Entry], position: AnyPosition
) -> Iterator[tuple[str, tuple[object, ...]]]:
    """Some of the calls that a search would make at a position."""
    moves = list(position.moves())
    some = moves[:: len(moves) // SAMPLED_MOVES + 1]
    for name, entry in entries.items():
        if name in ("odds", "value_range") and position.turn() != CHANCE:
            continue
        if name in ("result", "decisive", "payoffs"):
            yield from [] if moves else [(name, (position,))]
        elif name == "playout_move":
            is_choice = moves and position.turn() != CHANCE
            yield from [(name, (position, 3**19 * len(moves) % 2**31))] if is_choice else []
        elif name == "code":
            yield from [(name, (move,)) for move in some]
        elif entry.arguments == WITH_MOVE:
            yield from [(name, (position, move)) for move in some]
        elif moves or name in ("turn", "over", "moves"):
            yield name, (position,)
