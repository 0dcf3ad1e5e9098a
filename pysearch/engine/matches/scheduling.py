"""Sharing out a match's games."""

import multiprocessing
import sys
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor, as_completed
from contextlib import closing
from dataclasses import replace
from random import Random
from threading import Event
from typing import Any, Literal, cast

from pysearch.parallel import cores, process_pool

from ..errors import GameError, GameOverError, LimitError
from ..protocol import MAX_PLIES, Position
from ..validation import is_over
from .openings import count_players, random_openings
from .playing import Pairing, Player, checked_player
from .record import Record
from .scoring import MatchResult, PlayedGame

Fixture = tuple[int, list[Any], int]
"""A game's number, its opening, and the seed of its dice and of its players' choices."""

Results = Generator[tuple[int, PlayedGame], None, None]

MAX_GAMES = 1_000_000


def match(
    position: Position[Any],
    a: Player | Literal["random"],
    b: Player | Literal["random"],
    games: int = 100,
    *,
    openings: Iterable[Sequence[Any]] | None = None,
    seed: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    max_plies: int = MAX_PLIES,
    watch: Callable[[MatchResult], object] | None = None,
) -> MatchResult:
    """Play `a` against `b`, and give the score of `a`.

    A player is a dict of options for `best_move`, a function from a position to a move, or
    "random". Each opening is played twice, with the colours swapped and the same dice. `openings`
    are lists of moves, and by default a few random ones. A game that reaches `max_plies` is a draw.

    The games run on every core, or on `threads` of them, or on an `executor`. With `threads=1`
    they run one by one in this process. `watch` gets the result so far after each game.
    """
    limits = {"games": games, "max_plies": max_plies, "threads": 1 if threads is None else threads}
    for name, number in limits.items():
        if not (hasattr(number, "__index__") and 1 <= number <= MAX_GAMES):
            wanted = f"a whole number from 1 to {MAX_GAMES:,}"
            raise LimitError(f"{name} must be {wanted}, not {number!r}")
    a, b = checked_player("a", a), checked_player("b", b)
    if is_over(position):
        raise GameOverError("the game is over, so there is no match to play")

    random, pairs = Random(seed), (games + 1) // 2
    pairing = Pairing(position, a, b, count_players(position, random, max_plies), max_plies)
    if openings is None:
        lines = random_openings(position, pairs, random)
    elif not (lines := [_checked(position, line) for line in openings]):
        raise LimitError("there must be at least one opening; [[]] starts from the position itself")
    seeds = [random.getrandbits(32) for _ in range(games)]
    per_seed = 1 if pairing.players == 1 else 2
    fixtures = [(n, lines[n // 2 % len(lines)], seeds[n // per_seed]) for n in range(games)]

    if executor:
        results = _submitted(executor, pairing.play, fixtures)
    else:
        results = _on_this_machine(pairing, fixtures, min(threads or cores(), cores(), games))
    played: dict[int, PlayedGame] = {}
    with closing(results):
        for number, game in results:
            played[number] = game
            # A result holds every game so far, so a long match makes one only for each thousandth.
            if watch and (len(played) % (len(played) // 1000 or 1) == 0 or len(played) == games):
                watch(MatchResult([*played.values()]))
    return MatchResult([played[number] for number in range(games)])


def _checked(start: Any, opening: Sequence[Any]) -> list[Any]:
    record = Record(start)
    for move in opening:
        if move not in record.position.moves():
            raise GameError(f"{move!r} is not legal in the opening {opening!r}")
        record.play(move)
    return record.moves


def _on_this_machine(pairing: Pairing, fixtures: list[Fixture], workers: int) -> Results:
    """Forked processes need nothing pickled, so a lambda or a notebook's game can play in them.

    Where forking is unsafe, threads serve players that are machine code, which frees the GIL.
    """
    is_native = pairing.prepare()  # once, for every child to inherit
    if workers > 1 and sys.platform == "linux":
        context = multiprocessing.get_context("fork")
        pairing = replace(pairing, stop=cast(Event, context.Event()))
        pool: Executor = process_pool(workers, context, _INHERITED.append, pairing)
        play: Callable[..., PlayedGame] = _play_inherited
    elif workers > 1 and is_native:
        pairing = replace(pairing, stop=Event())
        pool, play = ThreadPoolExecutor(workers), pairing.play
    else:
        yield from ((fixture[0], pairing.play(*fixture)) for fixture in fixtures)
        return
    with pool:
        try:
            yield from _submitted(pool, play, fixtures)
        finally:
            assert pairing.stop
            pairing.stop.set()


_INHERITED: list[Pairing] = []  # in a child process, the match that it plays in


def _play_inherited(number: int, opening: list[Any], seed: int) -> PlayedGame:
    return _INHERITED[-1].play(number, opening, seed)


def _submitted(
    executor: Executor, play: Callable[..., PlayedGame], fixtures: list[Fixture]
) -> Results:
    numbers = {executor.submit(play, *fixture): fixture[0] for fixture in fixtures}
    try:
        for future in as_completed(numbers):
            yield numbers[future], future.result()
    finally:
        for future in numbers:
            future.cancel()
