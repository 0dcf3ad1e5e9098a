"""The engine's side of a conversation with a GUI."""

import re
from collections.abc import Callable, Iterable
from importlib.metadata import version
from threading import Lock

from pysearch.cli.games.preparing import NOTICE
from pysearch.cli.uci.limits import Limits
from pysearch.cli.uci.thinker import Thinker
from pysearch.engine import MAX_THREADS, Engine
from pysearch.engine.matches import Record
from pysearch.games import Chess, IllegalMoveError
from pysearch.games.chess.generation import legal_moves
from pysearch.games.chess.notation import uci

# Each option's default, least and most. They count threads, megabytes and milliseconds.
OPTIONS = {"Threads": (1, 1, MAX_THREADS), "Hash": (64, 1, 1 << 16), "Move Overhead": (20, 0, 5000)}


class Session:
    """As the protocol asks, words before a command are skipped and unknown commands ignored."""

    def __init__(self, write: Callable[[str], object]) -> None:
        self.write, self.lock = write, Lock()
        self.options = {name: default for name, (default, _, _) in OPTIONS.items()}
        self.record: Record | None = Record(Chess())  # None after a position that was refused
        self.engine: Engine | None = None
        self.thinker: Thinker | None = None

    def serve(self, lines: Iterable[str]) -> None:
        """Obey commands until `quit`. At the end of the input, a search with a limit may finish."""
        commands: dict[str, Callable[[list[str]], object]] = {
            "uci": lambda _: self.identify(),
            "isready": lambda _: self.get_ready(),
            "setoption": self.set_option,
            "ucinewgame": lambda _: self.new_game(),
            "position": self.set_position,
            "go": self.go,
            "stop": lambda _: self.stop(),
            "ponderhit": lambda _: self.ponder_hit(),
        }
        try:
            for line in lines:
                words = line.lstrip("\ufeff").split()
                while words and words[0] not in [*commands, "quit"]:
                    del words[0]
                if words[:1] == ["quit"]:
                    return
                if words:
                    commands[words[0]](words[1:])
            self.finish()
        finally:
            self.stop()

    def say(self, line: str) -> None:
        with self.lock:
            self.write(line)

    def identify(self) -> None:
        self.say(f"id name pysearch {version('pysearch')}")
        self.say("id author the pysearch authors")
        for name, (default, least, most) in OPTIONS.items():
            self.say(f"option name {name} type spin default {default} min {least} max {most}")
        self.say("uciok")

    def get_ready(self) -> None:
        self.ready_engine()
        self.say("readyok")

    def ready_engine(self) -> Engine:
        if self.engine is None:
            self.say(f"info string {NOTICE}")
            self.engine = Engine(threads=self.options["Threads"], memory=self.options["Hash"] << 20)
            self.engine.prepare(Chess())
        return self.engine

    def set_option(self, words: list[str]) -> None:
        typed, _, value = " ".join(words[1:]).lower().partition(" value ")
        if (name := typed.title()) not in OPTIONS:
            return self.say(f"info string there is no option {typed!r}")
        _, least, most = OPTIONS[name]
        if not (re.fullmatch(r"[0-9]{1,9}", value) and least <= int(value) <= most):
            return self.say(f"info string {name} must be a whole number from {least} to {most}")
        self.options[name] = int(value)
        if name != "Move Overhead":
            self.finish()
            self.engine = None
        return None

    def new_game(self) -> None:
        self.finish()
        self.record = Record(Chess())
        if self.engine:
            self.engine.forget()

    def set_position(self, words: list[str]) -> None:
        end = words.index("moves") if "moves" in words else len(words)
        try:
            record = Record(Chess.parse(" ".join(words[1:end])))
            for word in words[end + 1 :]:
                moves = {uci(move): move for move in legal_moves(record.position)}
                if word.lower() not in moves:
                    raise IllegalMoveError(f"{word!r} is not legal in {record.position.fen()}")
                record.play(moves[word.lower()])
            self.record = record
        except IllegalMoveError as error:
            self.record = None
            self.say(f"info string the position is refused: {error}")

    def go(self, words: list[str]) -> None:
        self.finish()
        if self.record is None:
            return self.say("bestmove 0000")
        overhead = self.options["Move Overhead"] / 1000
        limits = Limits.read(words, self.record.position.turn(), overhead)
        self.thinker = Thinker(self.ready_engine(), self.record, limits, self.say)
        return self.thinker.start()

    def ponder_hit(self) -> None:
        if self.thinker:
            self.thinker.ponder_hit()

    def stop(self) -> None:
        if self.thinker:
            self.thinker.stop()
            self.thinker.join()

    def finish(self) -> None:
        """Wait for the search if it has a limit, and stop it if it has none."""
        if self.thinker and not self.thinker.is_endless():
            self.thinker.join()
        self.stop()
