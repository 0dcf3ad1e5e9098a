"""The computer as a player at the console."""

from random import Random
from typing import Any

from pysearch.cli.games.catalogue import Game
from pysearch.cli.screen import show
from pysearch.cli.status import Status
from pysearch.engine import Progress, best_move


class Opponent:
    """Chooses moves within its limits, and lets people see that it is thinking, or what."""

    def __init__(
        self,
        game: Game,
        depth: int | None,
        seconds: float | None,
        threads: int | None,
        aloud: bool,
        seed: int | None,
    ) -> None:
        self.game, self.aloud = game, aloud
        self.depth, self.seconds, self.threads = depth, seconds, threads
        # One seed for the whole game, so that hints and undone moves do not change later choices.
        self.seed = Random(seed).getrandbits(32)

    def choose(self, position: Any, ply: int) -> Any:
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
                self._say(progress, progress.value)
            status.watch("thinking", progress)

        with Status() as status:
            seed = self.seed + ply
            return best_move(
                position, self.depth, self.seconds, threads=self.threads, seed=seed, watch=watch
            )

    def _say(self, progress: Progress, value: float) -> None:
        reach = "solved" if progress.exact else f"depth {progress.depth}"
        effort = f"  {reach:8} {progress.nodes:>13,} nodes {progress.seconds:6.2f} s   "
        verdict = self.game.board.verdict(value, progress.plies, progress.exact)
        show((effort, "dim"), f"{self.game.notation.name(progress.move)}  ", verdict)
