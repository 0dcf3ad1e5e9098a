"""easyAI's games as positions."""

from collections.abc import Callable
from hashlib import sha256
from pickle import loads
from typing import Any, NamedTuple
from weakref import finalize

from pysearch.engine import GameError

from .moves import hashable, hashable_moves
from .printing import printed
from .snapshots import Camera

Scoring = Callable[[Any], float]

# The first children to be made are kept, as deeper searches meet them again. With more than these
# bytes of them, a pause to collect garbage could overrun a time limit.
KEPT_BYTES = 2 << 20


def from_easyai(game: Any, estimate: Scoring | None = None) -> "EasyPosition":
    """The position in a `TwoPlayerGame`. Its player 1 is player 0 here.

    `estimate(game)` is for the player to move, like the `scoring` method that it replaces at the
    horizon. In a game without that method it scores the end too, as do `win()` and `lose()`.
    """
    name = type(game).__name__
    if isinstance(game, type) or not hasattr(game, "possible_moves"):
        raise GameError(f"from_easyai needs an instance of a TwoPlayerGame, not {game!r}")
    if getattr(game, "current_player", None) not in (1, 2):
        raise GameError(f"{name}.current_player must be 1 or 2")
    if not (estimate or any(offers(game, method) for method in ("scoring", "win", "lose"))):
        raise GameError(f"{name} has no scoring(), win() or lose(), so it needs an estimate")
    # A player may hold some of the game's state, but its algorithm, with any table, is not that.
    camera = Camera(player.AI_algo for player in machines(game))
    copy = loads(camera.snapshot(game))
    for player in machines(copy):
        player.AI_algo = None
    position = EasyPosition(copy, Rules(camera, estimate, offers(game, "scoring"), {}))
    finalize(position, position.rules.children.clear)  # as cycles, they would pile up
    return position


def machines(game: Any) -> list[Any]:
    return [player for player in getattr(game, "players", None) or () if hasattr(player, "AI_algo")]


def offers(game: Any, method: str) -> bool:
    return callable(getattr(game, method, None))


class Rules(NamedTuple):
    """What all of a game's positions share."""

    camera: Camera
    estimate: Scoring | None
    has_scoring: bool
    children: dict[tuple[bytes, Any], "EasyPosition"]  # by the parent's snapshot and the move


class EasyPosition:
    """A private copy of a game. `game` is for reading only."""

    __slots__ = ("__weakref__", "_moves", "_snapshot", "game", "is_over", "rules")

    def __init__(self, game: Any, rules: Rules) -> None:
        self.game, self.rules = game, rules
        self.is_over = bool(game.is_over())  # easyAI asks this first, and `scoring` may rely on it
        self._moves: tuple[Any, ...] = ()
        self._snapshot = b""

    def turn(self) -> int:
        return 0 if self.game.current_player == 1 else 1

    def moves(self) -> tuple[Any, ...]:
        if not (self._moves or self.is_over):
            self._moves = hashable_moves(self.game.possible_moves())
            if not self._moves:
                name = type(self.game).__name__
                raise GameError(f"{name} has no possible_moves(), yet is not over")
        return self._moves

    def play(self, move: Any) -> "EasyPosition":
        snapshot, children = self.snapshot(), self.rules.children
        try:
            if child := children.get((snapshot, move)):
                return child
        except TypeError:  # the caller's own list, rather than one of `moves()`
            move = hashable(move)
        game = loads(snapshot)
        game.make_move(move)
        game.switch_player()
        child = EasyPosition(game, self.rules)
        if len(children) * len(snapshot) < KEPT_BYTES:
            children[snapshot, move] = child
        return child

    def result(self) -> float:
        game = self.game
        if self.rules.has_scoring:
            return self.for_first_player(game.scoring())
        score = self.rules.estimate(game) if self.rules.estimate else 0
        if score >= 0 and offers(game, "lose") and game.lose():
            score = -1
        elif score <= 0 and offers(game, "win") and game.win():
            score = 1
        return self.for_first_player(score)

    def over(self) -> bool:
        return self.is_over

    def estimate(self) -> float:
        if self.rules.estimate:
            return self.for_first_player(self.rules.estimate(self.game))
        return self.for_first_player(self.game.scoring()) if self.rules.has_scoring else 0

    def key(self) -> bytes:
        """All that the game and its players hold. `ttentry` is not used, as it may leave some out.

        A digest keeps the table small, however much a game holds.
        """
        return sha256(self.snapshot()).digest()

    def snapshot(self) -> bytes:
        if not self._snapshot:
            self.moves()  # easyAI lists them before it plays one, and `make_move` may rely on that
            self._snapshot = self.rules.camera.snapshot(self.game)
        return self._snapshot

    def for_first_player(self, score: float) -> float:
        # A NumPy score may be unsigned, or a boolean, and neither can be negated.
        return float(score) if self.game.current_player == 1 else -float(score)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, EasyPosition) and self.snapshot() == other.snapshot()

    def __hash__(self) -> int:
        return hash(self.snapshot())

    def __reduce__(self) -> tuple[Any, ...]:
        return from_easyai, (self.game, self.rules.estimate)  # a snapshot cannot leave its process

    def __str__(self) -> str:
        return printed(self.game.show) if offers(self.game, "show") else str(self.game)
