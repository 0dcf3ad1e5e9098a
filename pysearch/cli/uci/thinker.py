"""One `go` command's search, on a thread of its own so that `stop` can be heard."""

import math
from collections.abc import Callable
from threading import Event, Thread, Timer
from typing import Any

from pysearch.cli.games.boards import best_first
from pysearch.cli.uci.limits import Limits
from pysearch.engine import Engine, Progress
from pysearch.engine.matches import Record
from pysearch.games.chess import Chess
from pysearch.games.chess.generation import legal_moves
from pysearch.games.chess.notation import uci

ENDLESS = 1e9  # seconds. A time limit is what lets a search prune, so `go depth` has one too.
REPORTS = 1.0  # seconds between reports within one depth


class Thinker(Thread):
    """It ends by saying `bestmove`, whatever happens."""

    def __init__(
        self, engine: Engine, record: Record, limits: Limits, say: Callable[[str], object]
    ) -> None:
        super().__init__(daemon=True)
        self.engine, self.record, self.limits, self.say = engine, record, limits, say
        self.stopped, self.released = Event(), Event()
        self.reported = 0, 0.0  # the depth, and when
        # A GUI may play on where the rules here would have drawn the game.
        position: Chess = record.position
        self.position = position._replace(clock=0) if position.over() else position
        self.legal = legal_moves(position)
        self.moves = [move for move in self.legal if uci(move) in limits.only] or self.legal
        if not limits.waits:
            self.released.set()

    def stop(self) -> None:
        self.stopped.set()
        self.released.set()

    def ponder_hit(self) -> None:
        """The opponent made the move that was pondered on, so the clock starts now."""
        self.released.set()
        if math.isfinite(self.limits.seconds):
            timer = Timer(self.limits.seconds, self.stopped.set)
            timer.daemon = True
            timer.start()

    def is_endless(self) -> bool:
        """Whether only `stop` is sure to end it."""
        limit = min(self.limits.seconds, self.limits.depth, self.limits.nodes)
        return limit == math.inf or not self.released.is_set()

    def run(self) -> None:
        best = self.moves[0] if self.moves else None
        try:
            if not self.moves:
                self.say(f"info depth 0 score {'mate' if self.position.checkers else 'cp'} 0")
            elif self.position.over():
                self.say("info depth 0 score cp 0")
            else:
                best = self._search()
            self.released.wait()
        finally:
            self.say(f"bestmove {'0000' if best is None else uci(best)}")

    def _search(self) -> int:
        seconds = ENDLESS if self.limits.ponders else min(self.limits.seconds, ENDLESS)
        options: dict[str, Any] = {"stop": self.stopped, "watch": self._watch}
        options |= {"seconds": seconds, "history": self.record.history}
        # `best_move` makes a forced move at once, with no score for a GUI that is analysing.
        if self.moves == self.legal and (len(self.moves) > 1 or seconds < ENDLESS):
            return self.engine.best_move(self.position, **options)
        found = self.engine.analyze(self.position, **options)
        move: int = next(move for move in best_first(found) if move in self.moves)
        value, plies = found.values[move], found.plies.get(move)
        self._report(Progress(found.depth, move, value, plies, False, found.nodes, found.seconds))
        return move

    def _watch(self, progress: Progress) -> None:
        limits, (depth, then) = self.limits, self.reported
        mates = progress.plies and (progress.value or 0) > 0 and progress.plies < 2 * limits.mate
        if progress.depth >= limits.depth or progress.nodes >= limits.nodes or mates:
            self.stopped.set()
        is_news = progress.depth > depth or progress.seconds > then + REPORTS
        if progress.move in self.moves and (is_news or self.stopped.is_set()):
            self._report(progress)

    def _report(self, progress: Progress) -> None:
        self.reported, value = (progress.depth, progress.seconds), progress.value or 0
        score = f"cp {round(100 * value)}"
        if progress.plies is not None:
            score = f"mate {(progress.plies + 1) // 2 * (1 if value > 0 else -1)}"
        speed = round(progress.nodes / max(progress.seconds, 1e-3))
        effort = f"nodes {progress.nodes} nps {speed} time {round(1000 * progress.seconds)}"
        self.say(f"info depth {progress.depth} score {score} {effort} pv {uci(progress.move)}")
