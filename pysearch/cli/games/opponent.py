"""The computer as a player at the console."""

from random import Random
from typing import Any

from pysearch.cli.games.catalogue import Game
from pysearch.cli.screen import show
from pysearch.cli.status import Status
from pysearch.engine import Progress, best_move
from pysearch.engine.matches import Record
from pysearch.engine.matches.record import random_move


class Opponent:
    """Chooses moves by `best_move`'s options, and lets people see that it is thinking, or what."""

    def __init__(self, game: Game, options: dict[str, Any], aloud: bool, seed: int | None) -> None:
        self.game, self.options, self.aloud = game, options, aloud
        # One seed for the whole game, so that hints and undone moves do not change later choices.
        self.seed = Random(seed).getrandbits(32)

    def roll(self, record: Record) -> Any:
        """The outcome at a chance node."""
        return random_move(record.position, Random(f"dice {self.seed + len(record.moves)}"))

    def choose(self, record: Record) -> Any:
        """A best move, at random among equals."""
        said: tuple[int, bool] = (0, False)

        def watch(progress: Progress) -> None:
            nonlocal said
            if (
                self.aloud
                and progress.value is not None
                and (progress.depth, progress.exact) != said
            ):
                said = progress.depth, progress.exact
                status.clear()
                self._say(record.position, progress, progress.value)
            status.watch("thinking", progress)

        with Status() as status:
            seed, history = self.seed + len(record.moves), record.history
            return best_move(
                record.position, seed=seed, watch=watch, history=history, **self.options
            )

    def _say(self, position: Any, progress: Progress, value: float) -> None:
        reach = "solved" if progress.exact else f"depth {progress.depth}"
        effort = f"  {reach:8} {progress.nodes:>13,} nodes {progress.seconds:6.2f} s   "
        verdict = self.game.board.verdict(value, progress.plies, progress.exact)
        show((effort, "dim"), f"{self.game.notation.name(progress.move, position)}  ", verdict)
