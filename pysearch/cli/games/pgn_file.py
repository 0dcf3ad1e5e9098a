"""Saving chess games to a file that may already hold others."""

import re
from collections.abc import Iterable
from datetime import date
from pathlib import Path

from pysearch.cli.games.catalogue import Game
from pysearch.cli.games.square_boards import ChessBoard
from pysearch.cli.outputs import check_outputs, write_outputs
from pysearch.engine.matches import Record
from pysearch.errors import Error


class PgnFile:
    """It is checked before the first move, so that no game is played for nothing."""

    def __init__(self, game: Game, path: Path, force: bool) -> None:
        if not isinstance(game.board, ChessBoard):
            raise Error("--output saves games as PGN, so it is for chess alone")
        self.path, self.force = path, force
        check_outputs([path], [], force)
        self._earlier_games()

    def add(self, games: Iterable[tuple[Record, str, str]]) -> None:
        """Add games, each with the names of White and Black."""
        from pysearch.games.chess.pgn import pgn

        texts = [self._earlier_games()]
        for number, (record, white, black) in enumerate(games, 1):
            tags = {"Date": f"{date.today():%Y.%m.%d}", "White": white, "Black": black}
            result = record.result() if record.over() else None
            texts.append(
                pgn(record.start, record.moves, result, tags | {"Round": str(number)}).encode()
            )
        write_outputs({self.path: b"".join(texts)}, [], self.force)

    def _earlier_games(self) -> bytes:
        held = self.path.read_bytes().rstrip() if self.path.is_file() else b""
        if re.search(rb'\[\w+ +"', held):
            return held + b"\n\n"
        if held and not self.force:
            raise Error(
                f"{self.path} holds no PGN; choose another name, or replace it with --force"
            )
        return b""
