"""From a position as it was written to its line of output, in this process or in another."""

import hashlib
import json
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, Self

from pysearch.cli.games.catalogue import Game, blaming, game_file, load_game
from pysearch.cli.games.tables import load_table
from pysearch.cli.solving.position_file import MAX_LINE, Request, place, split_trailer
from pysearch.engine import (
    CHANCE,
    Engine,
    LineTooLongError,
    OutOfTimeError,
    RepetitionError,
    Solution,
    Table,
    solve,
)
from pysearch.engine.bulk import CalledOff
from pysearch.engine.results import Watcher
from pysearch.games.notation import COLUMNS, NAMES, SQUARES, IllegalMoveError


class Failure(str):
    """An error that stands in place of one position's result."""


class Job(NamedTuple):
    """All that a worker must be told, even one on a machine that lacks the user's game."""

    name: str
    size: int | None
    seconds: float | None
    threads: int | None
    as_json: bool
    source: bytes | None = None
    value_only: bool = False
    table: Path | None = None
    memory: int | None = None

    def portable(self) -> Self:
        """The same job, carrying its game's file."""
        path = game_file(self.name)
        return self._replace(source=path.read_bytes()) if path else self

    def game(self) -> Game:
        return _loaded(self.name, self.size, self.source)

    def known(self) -> Table[Any] | None:
        return _opened(self.name, self.size, self.source, self.table)

    def answer(self, request: Request, watch: Watcher | None = None) -> str:
        """Solve one position. A fault in the game's own code ends the job instead."""
        game = self.game()
        try:
            position, written, trailer = _locate(game, request)
            solution = (_engine(self.memory).solve if self.memory else solve)(
                position,
                self.seconds,
                plies=not self.value_only,
                threads=self.threads,
                watch=watch,
                table=self.known() if self.table else None,
            )
            if trailer and game.notation is NAMES:
                _refuse_if_a_move(game, position, request, trailer, solution.value)
        except IllegalMoveError as error:
            return Failure(f"error: {place(request, error.offset)}: {error}")
        except (OutOfTimeError, RepetitionError, LineTooLongError) as error:
            return Failure(f"error: {place(request)}: {error}")
        except CalledOff:
            raise
        except Exception:
            with blaming(self.name):  # here, as a traceback does not travel between processes
                raise
        describe = _as_json if self.as_json else _as_text
        return describe(game, position, written, solution, self.value_only)


@cache
def _engine(memory: int) -> Engine:
    return Engine(memory=memory)


@cache
def _loaded(name: str, size: int | None, source: bytes | None) -> Game:
    path = game_file(name)
    if path and source is not None and not (path.is_file() and path.read_bytes() == source):
        from platformdirs import user_cache_path

        folder = user_cache_path("pysearch") / "sent" / hashlib.sha256(source).hexdigest()
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder) as scratch:  # so no other worker reads half a file
            Path(scratch, path.name).write_bytes(source)
            Path(scratch, path.name).replace(folder / path.name)
        name = f"{folder / path.name}:{name.rpartition(':')[2]}"
    return load_game(name, size)


@cache
def _opened(
    name: str, size: int | None, source: bytes | None, path: Path | None
) -> Table[Any] | None:
    return load_table(_loaded(name, size, source), path)


def _locate(game: Game, request: Request) -> tuple[Any, str, str]:
    """The position, the usual way to write it, and the score that follows it if one does."""
    text, _, line = request
    if len(text) > MAX_LINE:
        raise IllegalMoveError(f"the line is over the limit of {MAX_LINE:,} characters")
    moves, trailer = split_trailer(text) if line else (text, "")
    if game.notation not in (COLUMNS, SQUARES) and moves != text:
        with suppress(IllegalMoveError):  # a FEN or a user's move may end in a number, or hold a #
            return *game.locate(text), ""
    position, written = game.locate(moves)
    if trailer and not could_be_score(game, position, _number(trailer)):
        raise IllegalMoveError(
            f"{trailer} cannot be this position's score; if it is more moves, "
            + ("remove the space" if game.notation is COLUMNS else "put a comma before it"),
            text.index(trailer, len(moves)),
        )
    return position, written, trailer


def could_be_score(game: Game, position: Any, number: int) -> bool:
    """Whether a position could be worth a number, by its margin or by how soon it is won."""
    if game.notation is COLUMNS:  # 22 less the winner's stones, who has at least four
        return abs(number) <= 22 - max(4, (int(position.stones()) + 1) // 2)
    if game.notation is SQUARES:
        return abs(number) <= int(position.size) ** 2
    max_margin = getattr(position, "max_margin", None)
    return not callable(max_margin) or abs(number) <= max_margin()


def _refuse_if_a_move(
    game: Game, position: Any, request: Request, trailer: str, value: float
) -> None:
    """A number that names a legal move is a score only if it is the right one."""
    if _number(trailer) != value and trailer in map(game.notation.name, position.moves()):
        raise IllegalMoveError(
            f"{trailer} is not this position's score; if it is a move, put a comma before it",
            request[0].partition("#")[0].rindex(trailer),
        )


def _number(trailer: str) -> int:
    return int(trailer.replace("−", "-"))


def _has_no_choice(position: Any, best: Any) -> bool:
    """Whether the game is over, or the dice decide. A user's game may well pass with None."""
    return best is None and (not position.moves() or position.turn() == CHANCE)


def _names_winners(game: Game, position: Any) -> bool:
    """Whether a value other than 0 is sure to be a win or a loss, even with no plies to show it."""
    return not game.board.averages and not callable(getattr(position, "decisive", None))


def _as_json(
    game: Game, position: Any, written: str, solution: Solution[Any], value_only: bool
) -> str:
    value, move, plies, nodes, seconds = solution
    is_decided = plies is not None or _names_winners(game, position)
    outcome = _outcome_fields(value, plies, is_decided if value else not game.board.averages)
    # Encoding a whole dict would take longer than solving an easy position.
    best = "null"
    if not _has_no_choice(position, move):
        best = json.dumps(game.notation.name(move, position))
    score = (
        f', "score": {game.score(position, value, plies)}' if game.score and not value_only else ""
    )
    return (
        f'{{"position": {json.dumps(written)}, {outcome}, "move": {best}, '
        f'"nodes": {nodes}, "seconds": {seconds:.6f}{score}}}'
    )


@lru_cache(maxsize=1024)
def _outcome_fields(value: float, plies: int | None, is_decided: bool) -> str:
    outcome = "win" if value > 0 else "loss" if value < 0 else "draw"
    if not is_decided:  # an average, a payoff, or a final score that names no winner
        outcome = "score"
    return json.dumps({"outcome": outcome, "value": value, "plies": plies}).strip("{}")


def _as_text(
    game: Game, position: Any, written: str, solution: Solution[Any], value_only: bool
) -> str:
    value, move, plies, _, _ = solution
    words = game.board.words(value, plies, True)
    if value and plies is None and _names_winners(game, position):
        words = ("win" if value > 0 else "loss") + game.board.margin(value)
    if not _has_no_choice(position, move):
        mover = game.board.name(position.turn())
        text = f"{mover} to move, {words}, best move {game.notation.name(move, position)}"
    elif position.moves():
        text = f"for {game.board.name(0)}, {words}"
    else:
        text = f"the game is over. {game.board.standing(position).plain.rstrip('.')}"
    score = f", score {game.score(position, value, plies)}" if game.score and not value_only else ""
    return f"{written or 'start'}: {text}{score}"
