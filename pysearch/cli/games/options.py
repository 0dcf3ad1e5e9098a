"""The arguments and options that `play`, `analyze` and `solve` share."""

import re
from functools import partial
from pathlib import Path
from typing import Any

import click
from click.shell_completion import CompletionItem

from pysearch.engine import MAX_PLIES, MAX_THREADS, METHODS

BUILT_IN = ("tictactoe", "connect4", "othello", "checkers", "chess", "gomoku")


class GameCommand(click.Command):
    """Takes a board that starts with an empty square, such as `--XO…`, for no option."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        board = re.compile(r"-[-XOBWxo.*/|,\s]{8}")
        return super().parse_args(ctx, [f" {word}" if board.match(word) else word for word in args])


def _complete_game(ctx: click.Context, param: click.Parameter, typed: str) -> list[CompletionItem]:
    names = [CompletionItem(name) for name in BUILT_IN if name.startswith(typed)]
    return names or [CompletionItem(typed, type="file")]


def _positive(ctx: click.Context, param: click.Parameter, seconds: float | None) -> float | None:
    if seconds is not None and not seconds > 0:  # click's range would let nan through
        raise click.BadParameter(f"{seconds:g} is not above 0.")
    return seconds


def given(**options: Any) -> dict[str, Any]:
    """The options for a search that the command line has set."""
    return {name: value for name, value in options.items() if value is not None}


game_argument = click.argument("name", metavar="GAME", shell_complete=_complete_game)

size_option = click.option(
    "-s", "--size", type=click.IntRange(3, 7), help="Tic-tac-toe's board. The default is 3."
)

depth_option = click.option(
    "-d", "--depth", type=click.IntRange(1, MAX_PLIES), help="Look this many plies ahead."
)

threads_option = click.option(
    "-n", "--threads", type=click.IntRange(1, MAX_THREADS), help="The default is one for each core."
)

seconds_option = partial(click.option, "--seconds", type=float, callback=_positive)

method_option = click.option(
    "--method",
    type=click.Choice(METHODS, case_sensitive=False),
    help="The search to use. The default suits the game.",
)

pgn_option = click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    help="Add what is played to this PGN file. For chess alone.",
)

simulations_option = click.option(
    "--simulations",
    type=click.IntRange(1),
    help="Use Monte Carlo search, with this many simulations for a move.",
)

memory_option = click.option(
    "--memory",
    metavar="MB",
    type=click.IntRange(1, 15 << 10),
    callback=lambda ctx, param, megabytes: megabytes and megabytes << 20,
    help="Use this much for tables. By default they take what is usual, up to 1024.",
)

table_option = click.option(
    "--table",
    type=click.Path(path_type=Path),
    help="Look positions up in this file, which tabulate has saved.",
)
