"""Random games, and what only shows across positions: changes, and equals that differ."""

import math
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from itertools import permutations
from random import Random
from time import perf_counter
from typing import Any

from pysearch.compiler.keys import identity_of, move_key

from ..errors import CompileError, GameError, LimitError, NotZeroSumError
from ..game import Game, can_compile
from ..marks import is_compiled
from ..methods.players import length_of, players_of
from ..protocol import MAX_PLIES, Position
from ..traits import has
from .averages import AveragingReferee
from .faults import Broken, Fault, Line, call, where
from .numbering import numbering_faults
from .outcomes import Referee
from .rules import Face, appearance, face, hook_faults

SIBLINGS = 8  # the moves tried in each position, of which one is followed
SHUFFLED = 3  # the last moves that are tried in every order, to bring about transpositions
COMPARISONS = 3  # the most times that one position is played out beside an equal
LOOKAHEAD = 100  # and for how many plies


def check_game(
    position: Position[Any], games: int = 100, seconds: float = 5, *, seed: int = 0
) -> list[Fault]:
    """The faults that random games from a position bring out: the shortest of each kind.

    It stops after `games` games, or with the game in which the `seconds` run out, whose remaining
    moves get the quick checks only. Compiling is not timed. Finding nothing is no proof.
    """
    if isinstance(position, type):
        raise GameError(f"{position.__name__} is a class: call it to make a position")
    if not (games >= 1 and seconds > 0):
        raise LimitError(f"games and seconds must be above 0, not {games!r} and {seconds!r}")
    with suppress(Exception):  # a play that changes its position then harms only a copy
        position = deepcopy(position)
    if not has(type(position), "odds"):
        with suppress(NotZeroSumError):  # as in a search, payoffs call for a fresh start
            return faults_of(Checker(Line(position), Random(seed), Referee()), games, seconds)
    return faults_of(Checker(Line(position), Random(seed), AveragingReferee()), games, seconds)


def faults_of(checker: "Checker", games: int, seconds: float) -> list[Fault]:
    try:
        checker.inspect(checker.start, face(checker.start))
        checker.faults += compile_faults(checker.start.position)
        checker.deadline = perf_counter() + seconds
        for _ in range(games):
            checker.play()
            if checker.is_late():
                break
    except Broken as broken:
        return [broken.fault]
    shortest: dict[str, Fault] = {}
    # Minimax remembers positions by equality, so it is no referee once that is in doubt.
    refereed = [] if any(f.kind == "equality" for f in checker.faults) else checker.referee.faults
    for fault in sorted(checker.faults + refereed, key=lambda fault: len(fault.moves)):
        shortest.setdefault(fault.kind, fault)
    return list(shortest.values())


def compile_faults(position: Any) -> Iterator[Fault]:
    """Why a game that is marked `@compiled` cannot be."""
    if is_compiled(position) and can_compile() and len(position.moves()):
        try:
            Game(type(position), None, players_of(position, None)).compile_rules(position)
        except CompileError as error:
            yield Fault("compiled", (), str(error))


class Checker:
    """Plays games, and remembers their positions so as to know one when it comes again."""

    def __init__(self, start: Line, random: Random, referee: Referee) -> None:
        self.start, self.random, self.referee = start, random, referee
        self.faults: list[Fault] = []
        self.met: dict[Any, list[Line]] = {}
        self.deadline = math.inf

    def is_late(self) -> bool:
        return perf_counter() > self.deadline

    def play(self) -> None:
        game, looks = [self.start], []
        while len(game) <= MAX_PLIES:
            line = game[-1]
            looks.append(before := appearance(line))
            self.inspect(line, before[0])
            if not (moves := list(line.ask("moves"))):
                break
            for move in self.random.sample(moves, min(len(moves), SIBLINGS)):
                child = self.step(line, move, before)
                self.meet(child)
            self.repeat(line, child)
            game.append(child)
            for reordered in reorderings(game):
                self.meet(reordered)
        self.replay(game, looks)
        self.referee.review(game)

    def inspect(self, line: Line, seen: Face) -> None:
        if type(self.referee) is Referee and (seen.turn > 1 or length_of(seen.value)):
            raise NotZeroSumError("the game has payoffs")
        self.meet(line)
        self.faults += hook_faults(line, seen.moves)
        self.faults += numbering_faults(line, Random(len(line.moves) + len(self.met)))

    def step(self, line: Line, move: Any, before: tuple[Any, ...]) -> Line:
        child = line.then(move)
        if appearance(line) != before:
            problem = f"{call('play', move)} changes its position, instead of making a new one"
            raise Broken(Fault("mutation", line.moves, problem))
        return child

    def repeat(self, line: Line, child: Line) -> None:
        """Make a move a second time, to see that it comes to the same."""
        move = child.moves[-1]
        first, second = face(child), face(line.then(move))
        if first != second:
            problem = (
                f"{call('play', move)} gives another position the second time: it changes shared "
                "state, or is random; dice belong in a chance node, with odds()"
            )
            raise Broken(Fault("mutation", line.moves, problem))

    def replay(self, game: list[Line], looks: list[tuple[Any, ...]]) -> None:
        """A change may hide for some moves. If so, the same moves no longer give the same game."""
        again = self.start
        for line, before in zip(game, looks, strict=False):
            again = again.then(line.moves[-1]) if line.moves else again
            if appearance(line) != before or face(again) != before[0]:
                problem = (
                    "the position is not what it was: play() changes shared state, or is random"
                )
                raise Broken(Fault("mutation", line.moves, problem))

    def meet(self, line: Line) -> None:
        """Compare a position with any earlier one that is equal to it, or that has its key."""
        if self.is_late():
            return
        if face(line).moves:
            self.referee.meet(line)
        if (identity := identity_of(line.position)) is not None:
            equals = self.met.setdefault(identity, [])
            if len(equals) <= COMPARISONS and all(
                move_key(line.moves) != move_key(other.moves) for other in equals
            ):
                equals.append(line)
                if len(equals) > 1:
                    self.faults += self.differences(line, equals[0])

    def differences(self, line: Line, other: Line) -> Iterator[Fault]:
        """Play the same random moves from two equal positions, for as long as they look alike."""
        ours, theirs = line, other
        for _ in range(LOOKAHEAD):
            here, there = face(ours), face(theirs)
            if here != there:
                further = ours.moves[len(line.moves) :]
                when = f" {where(further)} more," if further else ""
                problem = f"the position equals that {where(other.moves)}, but{when} "
                yield Fault("equality", line.moves, problem + contrast(here, there), other.moves)
            if here != there or not here.moves:
                return
            move = self.random.choice(list(ours.ask("moves")))
            ours, theirs = ours.then(move), theirs.then(move)


def reorderings(game: list[Line]) -> Iterator[Line]:
    """The positions that a game's last few moves lead to in any other legal order."""
    if len(game) > SHUFFLED:
        for order in list(permutations(game[-1].moves[-SHUFFLED:]))[1:]:
            line = game[-1 - SHUFFLED]
            for move in order:
                moves = {move_key(legal): legal for legal in line.ask("moves")}
                if move_key(move) not in moves:
                    break
                line = line.then(moves[move_key(move)])
            else:
                yield line


def contrast(here: Face, there: Face) -> str:
    if here.turn != there.turn:
        return f"turn() is {here.turn} here and {there.turn} there"
    if here.moves != there.moves:
        both = [*here.moves, *there.moves]
        odd = [move for move in both if (move in here.moves) != (move in there.moves)]
        return f"{min(map(str, odd))} is a legal move in only one of them"
    return (
        f"{'estimate' if here.moves else 'result'}() is {here.value} here and {there.value} there"
    )
