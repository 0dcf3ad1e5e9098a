"""One game between two players."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from inspect import signature
from random import Random
from statistics import fmean
from threading import Event
from typing import Any, Literal

from ..api import Engine
from ..errors import GameError, LimitError
from ..validation import check_limits
from .record import Record, is_chance, random_move
from .scoring import PlayedGame

Player = Mapping[str, Any] | Callable[..., Any]
"""Options for `best_move`, or a function from a position to a move."""

Chooser = Callable[[Record], Any]


def checked_player(name: str, player: Player | Literal["random"]) -> Player:
    """Refuse what is not a player, before any game starts."""
    if callable(player):
        return player
    if player == "random":
        return random_move
    if not isinstance(player, Mapping):
        wanted = "search options, such as {'depth': 4}, a function of a position, or 'random'"
        raise LimitError(f"player {name} must be {wanted}, not {player!r}")
    known = {*signature(Engine.best_move).parameters, "memory"}
    known -= {"self", "position", "history", "stop"}
    if unknown := sorted(set(player) - known):
        options = ", ".join(sorted(known))
        raise LimitError(f"player {name} has no option {unknown[0]}; the options are {options}")
    check_limits(*map(player.get, ["depth", "seconds", "threads", "memory"]))
    return player


@dataclass
class Pairing:
    """What all the games of a match share."""

    start: Any
    a: Player
    b: Player
    players: int
    max_plies: int
    stop: Event | None = None
    idle: dict[str, list[Engine]] = field(default_factory=lambda: {"a": [], "b": []})

    def prepare(self) -> bool:
        """Compile the players' code, and say whether all of it runs as machine code."""
        natives = []
        for name, player in ("a", self.a), ("b", self.b):
            if not callable(player):
                with self._engine(name, player) as engine:
                    natives.append(_prepare(engine, self.start, player))
        return natives == [True, True]

    def play(self, number: int, opening: list[Any], seed: int) -> PlayedGame:
        """A game. In each pair, `a` and then `b` takes one seat, and the other takes the rest."""
        if self.players == 1:  # each plays alone, with the same dice
            ours, theirs = (self._record(opening, seed, seats) for seats in [(0,), ()])
            lead = _payoffs(ours.result())[0] - _payoffs(theirs.result())[0]
            return PlayedGame(ours.moves, (0,), ours.result(), _points(lead))
        lone, everyone = number // 2 % self.players if self.players > 2 else 0, range(self.players)
        seats = tuple(seat for seat in everyone if (seat == lone) != number % 2)
        record = self._record(opening, seed, seats)
        payoffs = _payoffs(record.result(), self.players)
        lead = fmean(payoffs[seat] for seat in seats)
        lead -= fmean(payoffs[seat] for seat in everyone if seat not in seats)
        return PlayedGame(record.moves, seats, record.result(), _points(lead))

    def _record(self, opening: list[Any], seed: int, seats: tuple[int, ...]) -> Record:
        record, dice = Record(self.start, opening), Random(seed)
        with self._chooser("a", self.a, seed) as a, self._chooser("b", self.b, seed) as b:
            while len(record.moves) < self.max_plies and not record.over():
                if self.stop and self.stop.is_set():
                    break
                if is_chance(record.position):
                    record.play(random_move(record.position, dice))
                else:
                    record.play((a if record.position.turn() in seats else b)(record))
        return record

    @contextmanager
    def _chooser(self, name: str, player: Player, seed: int) -> Iterator[Chooser]:
        if callable(player):
            yield _refereed(name, player, Random(f"{name} {seed}"))
            return
        options = {option: value for option, value in player.items() if option != "memory"}
        if "depth" in options or "simulations" in options:  # on a clock, finding ties costs depth
            options.setdefault("seed", seed)
        with self._engine(name, player) as engine:
            _prepare(engine, self.start, player)
            yield lambda record: engine.best_move(
                record.position, history=record.history, stop=self.stop, **options
            )

    @contextmanager
    def _engine(self, name: str, options: Mapping[str, Any]) -> Iterator[Engine]:
        """An engine that no other game is using. It keeps its code, but not its tables."""
        try:
            engine = self.idle[name].pop()
        except IndexError:
            engine = Engine(threads=options.get("threads", 1), memory=options.get("memory"))
        yield engine
        engine.forget()
        self.idle[name].append(engine)


def _prepare(engine: Engine, start: Any, options: Mapping[str, Any]) -> bool:
    method: Any = options.get("method") or ("mcts" if options.get("simulations") else None)
    estimate = options.get("estimate")
    return not options.get("interpret") and engine.prepare(start, method=method, estimate=estimate)


def _refereed(name: str, function: Callable[..., Any], random: Random) -> Chooser:
    """A function's moves, checked. It is given `history` and `random` if it has such parameters."""
    wanted = signature(function).parameters

    def choose(record: Record) -> Any:
        position, extras = record.position, {"history": record.history, "random": random}
        move = function(position, **{key: extras[key] for key in extras if key in wanted})
        if move not in (moves := [*position.moves()]):
            raise GameError(f"player {name} chose {move!r}, which is not legal in\n{position}")
        return moves[moves.index(move)]

    return choose


def _payoffs(result: Any, players: int = 2) -> list[float]:
    return [*result] if isinstance(result, tuple | list) else [result, *[-result] * (players - 1)]


def _points(lead: float) -> float:
    return 1 if lead > 0 else 0 if lead < 0 else 0.5
