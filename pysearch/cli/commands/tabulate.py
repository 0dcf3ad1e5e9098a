"""`pysearch tabulate`: a table of every position that one can lead to."""

from functools import partial
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING, Any

import click

from pysearch.cli.console import json_option, print_json
from pysearch.cli.games.options import (
    GameCommand,
    game_argument,
    memory_option,
    seconds_option,
    size_option,
    threads_option,
)
from pysearch.cli.outputs import check_outputs, force_option

if TYPE_CHECKING:
    from pysearch.cli.games.catalogue import Game
    from pysearch.engine import Table


@click.command("tabulate", cls=GameCommand, epilog="Example: pysearch tabulate tictactoe")
@game_argument
@click.argument("written", metavar="[POSITION]", default="")
@size_option
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), help="Save the table, for --table to use."
)
@force_option
@memory_option
@seconds_option(help="Give up after this long. The default is never.")
@threads_option
@json_option
def command(
    name: str,
    written: str,
    size: int | None,
    output: Path | None,
    force: bool,
    memory: int | None,
    seconds: float | None,
    threads: int | None,
    as_json: bool,
) -> None:
    """Solve every position that one can lead to.

    GAME and POSITION are as for play. Endless play is a draw. For chess with up to four men, and
    checkers with up to four pieces, the table holds every position with the same material.
    """
    from pysearch.cli.games.catalogue import blaming, game_file, load_game
    from pysearch.cli.status import Status
    from pysearch.engine import Engine

    if output:
        check_outputs([output], [file] if (file := game_file(name)) else [], force)
    with blaming(name):
        game = load_game(name, size)
        position, written = game.locate(written)
        with Status() as status:
            engine, started = Engine(threads, memory), perf_counter()
            table = engine.tabulate(position, seconds, watch=partial(status.watch, "tabulating"))
            spent = perf_counter() - started
            if output:
                status.show(f"saving {len(table):,} positions")
                table.save(output, written)
        if as_json:
            print_json({"position": written, **_fields(game, table), "seconds": round(spent, 6)})
        else:
            _report(game, table, written)


def _fields(game: "Game", table: "Table[Any]") -> dict[str, object]:
    def entry(position: Any) -> dict[str, object]:
        value, plies, _ = table[position]
        line = [*game.notation.names(table.line(position), position)]
        return {"value": value, "plies": plies, "line": line}

    won = table.longest_win()
    longest = None if won is None else {"board": str(won), **entry(won)}
    counts = table.counts()._asdict()
    return {**entry(table.start), "positions": len(table), **counts, "longest_win": longest}


def _report(game: "Game", table: "Table[Any]", written: str) -> None:
    from pysearch.cli.games.boards import count
    from pysearch.cli.screen import show
    from pysearch.engine import CHANCE

    def outlook(position: Any) -> str:
        (value, plies, _), turn = table[position], position.turn()
        if not len(position.moves()):
            return game.board.standing(position).plain
        whose = (
            f"for {game.board.name(0)}" if turn == CHANCE else f"{game.board.name(turn)} to move"
        )
        return f"{whose}, {game.board.words(value, plies, True)}"

    wins, draws, losses = table.counts()
    kinds = ("ahead", "level", "behind") if table.has_odds else ("won", "drawn", "lost")
    show(
        f"{count(len(table), 'position', 'positions')}: {wins:,} {kinds[0]}, {draws:,} {kinds[1]} "
        f"and {losses:,} {kinds[2]} for the player to move"
    )
    show(f"{written or 'start'}: {outlook(table.start)}")
    if (won := table.longest_win()) is not None:
        show("\nThe longest win: ", outlook(won), "\n\n", game.board.draw(won), "\n")
        show(", ".join(game.notation.names(table.line(won), won)))
