"""`pysearch analyze`: a board, and what each move is worth."""

from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING, Any

import click

from pysearch.cli.console import json_option, print_json
from pysearch.cli.games.options import (
    depth_option,
    game_argument,
    seconds_option,
    size_option,
    threads_option,
)

if TYPE_CHECKING:
    from pysearch.cli.games.catalogue import Game
    from pysearch.engine import Analysis


@click.command("analyze", epilog="Example: pysearch analyze tictactoe b2,b1")
@game_argument
@click.argument("written", metavar="[POSITION]", default="")
@size_option
@depth_option
@seconds_option(help="Think for this long. The default is 1, or no limit with --depth.")
@threads_option
@json_option
def command(
    name: str,
    written: str,
    size: int | None,
    depth: int | None,
    seconds: float | None,
    threads: int | None,
    as_json: bool,
) -> None:
    """Show the board and each move's value for the player to move.

    GAME is tictactoe, connect4 or my_game.py:name. A POSITION is written as its moves, such as
    b2,a1 or 4453.
    """
    from pysearch.cli.games.catalogue import blaming, load_game
    from pysearch.cli.status import Status
    from pysearch.engine import analyze

    with blaming(name):
        game = load_game(name, size)
        position, moves = game.read(written)
        with Status() as status:
            watch = partial(status.watch, "thinking")
            analysis = analyze(position, depth, seconds, threads=threads, watch=watch)
        if as_json:
            print_json({"position": game.notation.write(moves), **_record(game, analysis)})
        else:
            _report(game, position, moves[-1] if moves else None, analysis)


def _record(game: "Game", analysis: "Analysis[Any]") -> dict[str, object]:
    name = game.notation.name
    return analysis._asdict() | {
        "move": name(analysis.move) if analysis.values else None,
        "best": [*map(name, analysis.best)],
        "values": {name(move): value for move, value in analysis.values.items()},
        "plies": {name(move): plies for move, plies in analysis.plies.items()},
        "solved": [*map(name, analysis.solved)],
        "line": [*map(name, analysis.line)],
        "seconds": round(analysis.seconds, 6),
    }


def _report(game: "Game", position: Any, last: Any, analysis: "Analysis[Any]") -> None:
    from pysearch.cli.games.boards import count
    from pysearch.cli.screen import show

    show(game.board.draw(position, last), "\n\n", game.board.standing(position))
    if not analysis.values:
        return

    def meaning(move: Any) -> tuple[float, int | None, bool]:
        return analysis.values[move], analysis.plies.get(move), move in analysis.solved

    ranked = sorted(analysis.values, key=lambda move: _rank(*meaning(move)), reverse=True)
    rows = [(game.board.verdict(*shared), [*moves]) for shared, moves in groupby(ranked, meaning)]
    width = max(len(verdict) for verdict, _ in rows)
    for verdict, moves in rows:
        names = ", ".join(map(game.notation.name, moves))
        style = "bold" if moves[0] in analysis.best else ""
        show("  ", " " * (width - len(verdict)), verdict, "  ", (names, style))
    show("Best line: ", ", ".join(map(game.notation.name, analysis.line)))
    reach = "Exact" if analysis.exact else f"Depth {analysis.depth}"
    show((f"{reach}, {count(analysis.nodes, 'node', 'nodes')}, {analysis.seconds:.2f} s", "dim"))


def _rank(value: float, plies: int | None, solved: bool) -> tuple[float, ...]:
    """Wins, the wider and then the sooner first; then draws and estimates; then losses."""
    if plies is None:
        return 0, value, solved
    return (1, value, -plies) if value > 0 else (-1, value, plies)
