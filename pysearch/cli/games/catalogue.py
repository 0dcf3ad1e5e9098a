"""The game that a command line names: a built-in one, or `my_game.py:name`."""

import os
import re
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

import click

from pysearch import games
from pysearch.cli.games.boards import Board, Connect4Board, GomokuBoard, TicTacToeBoard
from pysearch.cli.games.options import BUILT_IN
from pysearch.cli.games.square_boards import CheckersBoard, ChessBoard, OthelloBoard
from pysearch.engine.matches import Record
from pysearch.engine.methods.players import players_of
from pysearch.errors import Error
from pysearch.games.notation import COLUMNS, NAMES, SQUARES, IllegalMoveError, Notation

ALIASES = {"reversi": "othello", "draughts": "checkers", "connectfour": "connect4"}
_LOADED: dict[tuple[Path, bytes], ModuleType] = {}
_TYPED: dict[str, Path] = {}  # each user's file as it was named, by its full path


class Game(NamedTuple):
    """A game's first position, and how it is written and drawn."""

    start: Any
    notation: Notation
    board: Board
    score: Callable[[Any, float, int | None], int] | None = None  # as the game's own field counts
    is_large: bool = False  # so that it is always worth compiling

    def read(self, text: str) -> Record:
        """The game that a text tells: its moves, from the start or from a set-up board."""
        # The Windows prompt hands over quotes that a shell would remove, and spreadsheets add some.
        text = text.rstrip()
        if self.notation is not NAMES and len(text) > 1 and text[0] == text[-1] in "'\"":
            text = f" {text[1:-1]}"
        start, offset = self.notation.set_up(self.start, text)
        return Record(start, self.notation.read(start, text, offset)[1])

    def write(self, record: Record) -> str:
        """The usual text for a game."""
        moves = self.notation.write(record.moves, record.start)
        if record.start is self.start:
            return moves
        return f"{self.notation.board(record.start)} {moves}".rstrip()

    def locate(self, text: str) -> tuple[Any, str]:
        """The position that a text names, without its past, and the usual way to write it."""
        if self.notation is COLUMNS and text.isdigit():  # the public sets, which can be vast
            return self.start.parse(text), text
        record = self.read(text)
        if record.rests_on_past():
            why = "the game is drawn" if record.repeated() else "a move could draw the game"
            raise IllegalMoveError(f"{why} by repetition, so use analyze, which knows its past")
        return record.position, self.write(record)


def load_game(name: str, size: int | None) -> Game:
    """The game that a GAME argument names."""
    plain = name.lower().replace("-", "")
    plain = ALIASES.get(plain, plain)
    if plain not in BUILT_IN and game_file(name) is None:
        near = get_close_matches(plain, BUILT_IN, 1)
        hint = (
            f"did you mean {near[0]}?" if near else f"try {', '.join(BUILT_IN)} or my_game.py:name"
        )
        if re.fullmatch(r"[\w./\\]+:\w+", name):
            hint = f"did you mean {name.replace(':', '.py:')}?"
        raise Error(f"there is no game called {name!r}; {hint}")
    if size is not None and plain != "tictactoe":
        raise Error("--size is for tictactoe alone")
    if plain in BUILT_IN:
        return _built_in(plain, size or 3)
    start, board = _first_position(name), Board()
    board.averages = callable(getattr(start, "odds", None)) or players_of(start, None) > 0
    return Game(start, NAMES, board)


def _built_in(name: str, size: int) -> Game:
    """Only the game that is asked for is imported."""
    if name == "tictactoe":
        return Game(games.TicTacToe(size), SQUARES, TicTacToeBoard())
    module = import_module(f"pysearch.games.{name}")
    if name == "connect4":
        return Game(module.Connect4(), COLUMNS, Connect4Board(), module.score)
    boards = {
        "othello": OthelloBoard,
        "checkers": CheckersBoard,
        "chess": ChessBoard,
        "gomoku": GomokuBoard,
    }
    return Game(getattr(module, name.title())(), module.NOTATION, boards[name](), is_large=True)


def game_file(name: str) -> Path | None:
    """The file in a GAME argument, if it names one."""
    for path in name.rpartition(":")[0], name:
        if path.lower().endswith((".py", ".hy")):
            return Path(path)
    return None


def load_function(name: str, purpose: str) -> Callable[..., Any]:
    """The class or function that `my_file.py:name` names."""
    path, function = game_file(name), name.rpartition(":")[2]
    assert path
    module = _import_file(path)
    if path.suffix == ".hy":
        function = sys.modules["hy"].mangle(function or "_")
    found: Callable[..., Any] | None = getattr(module, function, None)
    if not callable(found):
        own = [
            f"{path}:{attribute}"
            for attribute, value in vars(module).items()
            if getattr(value, "__module__", None) == module.__name__
            and callable(value)
            and attribute[0] != "_"
        ]
        hint = f"; it has {', '.join(own)}" if own else ""
        raise Error(f"{name} names no class or function that {purpose}{hint}")
    return found


def _first_position(name: str) -> Any:
    begin = load_function(name, "gives the first position")
    try:
        position = begin()
    except TypeError as error:
        if error.__traceback__ and error.__traceback__.tb_next:
            raise
        raise Error(f"{name} must give the first position without arguments: {error}") from None
    for method in "turn", "moves", "play", "result":
        if not callable(getattr(position, method, None)):
            raise Error(f"{name} gave a {type(position).__name__}, which has no {method}() method")
    return position


def _import_file(path: Path) -> ModuleType:
    """Import a file, which may import its neighbours as a script would."""
    if path.suffix == ".hy":
        import hy  # noqa: F401 (teaches Python to load such files)
    name, _TYPED[str(path.resolve())] = path.stem.replace(".", "_"), path
    if (loaded := _LOADED.get(source := (path.resolve(), path.read_bytes()))) is not None:
        return loaded  # a player from the game's own file must see the same classes
    while name in sys.modules or name in sys.stdlib_module_names:
        name += "_"
    spec = spec_from_file_location(name, path.resolve())
    if not (spec and spec.loader):
        raise Error(f"cannot import {path}: its name must end in .py or .hy")
    sys.path.append(str(path.resolve().parent))
    module = sys.modules[name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    _LOADED[source] = module
    return module


@contextmanager
def blaming(name: str) -> Iterator[None]:
    """Turn whatever goes wrong in a user's file into one line that says where."""
    try:
        yield
    except (Error, BrokenPipeError, click.ClickException, click.exceptions.Exit):
        raise
    except Exception as error:
        path, places = game_file(name), _places(error)
        if path and isinstance(error, SyntaxError) and error.filename:
            place = f"{os.path.relpath(error.filename)}:{error.lineno}:{error.offset}"
            raise Error(f"{place}: {error.msg}") from None
        if not places and (path is None or isinstance(error, OSError)):
            raise
        raise Error(f"{places[-1] if places else path}: {type(error).__name__}: {error}") from None


def _places(error: Exception) -> list[str]:
    """The lines of users' files in a traceback, of which a child process sends only the text."""
    frames = re.findall(r'File "(.*)", line (\d+)', "".join(traceback.format_exception(error)))
    return [f"{_TYPED[file]}:{line}" for file, line in frames if file in _TYPED]
