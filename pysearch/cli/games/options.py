"""The arguments and options that `play`, `analyze` and `solve` share."""

from functools import partial

import click
from click.shell_completion import CompletionItem

from pysearch.engine import MAX_PLIES, MAX_THREADS

BUILT_IN = ("tictactoe", "connect4")


def _complete_game(ctx: click.Context, param: click.Parameter, typed: str) -> list[CompletionItem]:
    names = [CompletionItem(name) for name in BUILT_IN if name.startswith(typed)]
    return names or [CompletionItem(typed, type="file")]


def _positive(ctx: click.Context, param: click.Parameter, seconds: float | None) -> float | None:
    if seconds is not None and not seconds > 0:  # click's range would let nan through
        raise click.BadParameter(f"{seconds:g} is not above 0.")
    return seconds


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
