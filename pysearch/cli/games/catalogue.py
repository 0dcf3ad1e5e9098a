"""The game that a command line names: a built-in one, or `my_game.py:name`."""

import os
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

import click

from pysearch.cli.games.boards import Board, Connect4Board, TicTacToeBoard
from pysearch.cli.games.options import BUILT_IN
from pysearch.errors import Error
from pysearch.games import connect4
from pysearch.games.notation import COLUMNS, NAMES, SQUARES, Notation
from pysearch.games.tictactoe import TicTacToe


class Game(NamedTuple):
    """A game's first position, and how it is written and drawn."""

    start: Any
    notation: Notation
    board: Board
    score: Callable[[Any, float, int | None], int] | None = None  # as the game's own field counts

    def read(self, text: str) -> tuple[Any, list[Any]]:
        """The position that a text names, and its moves."""
        # The Windows prompt hands over quotes that a shell would remove, and spreadsheets add some.
        text = text.rstrip()
        if self.notation is not NAMES and len(text) > 1 and text[0] == text[-1] in "'\"":
            text = f" {text[1:-1]}"
        return self.notation.read(self.start, text)

    def locate(self, text: str) -> tuple[Any, str]:
        """The position that a text names, and the usual way to write it."""
        if self.notation is COLUMNS and text.isdigit():  # the public sets, which can be vast
            return self.start.parse(text), text
        position, moves = self.read(text)
        return position, self.notation.write(moves)


def load_game(name: str, size: int | None) -> Game:
    """The game that a GAME argument names."""
    plain = name.lower().replace("-", "")
    if plain == "tictactoe":
        return Game(TicTacToe(size or 3), SQUARES, TicTacToeBoard(size or 3))
    if plain != "connect4" and game_file(name) is None:
        near = get_close_matches(plain, BUILT_IN, 1)
        hint = f"did you mean {near[0]}?" if near else "try tictactoe, connect4 or my_game.py:name"
        raise Error(f"there is no game called {name!r}; {hint}")
    if size is not None:
        raise Error("--size is for tictactoe alone")
    if plain == "connect4":
        return Game(connect4.Connect4(), COLUMNS, Connect4Board(), connect4.score)
    return Game(_first_position(name), NAMES, Board())


def game_file(name: str) -> Path | None:
    """The file in a GAME argument, if it names one."""
    for path in name.rpartition(":")[0], name:
        if path.lower().endswith((".py", ".hy")):
            return Path(path)
    return None


def _first_position(name: str) -> Any:
    path, function = game_file(name), name.rpartition(":")[2]
    assert path
    module = _import_file(path)
    if path.suffix == ".hy":
        function = sys.modules["hy"].mangle(function or "_")
    if not callable(begin := getattr(module, function, None)):
        own = [
            f"{path}:{attribute}"
            for attribute, value in vars(module).items()
            if getattr(value, "__module__", None) == module.__name__ and attribute[0] != "_"
        ]
        hint = f"; it has {', '.join(own)}" if own else ""
        raise Error(f"{name} names no class or function that gives the first position{hint}")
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
    path.open("rb").close()  # so that a missing file is reported as it was typed
    if path.suffix == ".hy":
        import hy  # noqa: F401 (teaches Python to load such files)
    name = path.stem.replace(".", "_")
    while name in sys.modules or name in sys.stdlib_module_names:
        name += "_"
    spec = spec_from_file_location(name, path.resolve())
    if not (spec and spec.loader):
        raise Error(f"cannot import {path}: its name must end in .py or .hy")
    sys.path.append(str(path.resolve().parent))
    module = sys.modules[name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@contextmanager
def blaming(name: str) -> Iterator[None]:
    """Turn whatever goes wrong in a user's game into one line that says where."""
    try:
        yield
    except (Error, BrokenPipeError, click.ClickException, click.exceptions.Exit):
        raise
    except Exception as error:
        if (path := game_file(name)) is None:
            raise
        lines = [
            frame.lineno
            for frame in traceback.extract_tb(error.__traceback__)
            if frame.filename == str(path.resolve())
        ]
        if isinstance(error, SyntaxError) and error.filename:
            place = f"{os.path.relpath(error.filename)}:{error.lineno}:{error.offset}"
            raise Error(f"{place}: {error.msg}") from None
        if isinstance(error, OSError) and not lines:
            raise
        place = f"{path}:{lines[-1]}" if lines else str(path)
        raise Error(f"{place}: {type(error).__name__}: {error}") from None
