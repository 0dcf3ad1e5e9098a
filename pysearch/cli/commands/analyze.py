"""`pysearch analyze`: a board, and what each move is worth."""

from functools import partial
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from pysearch.cli.console import json_option, print_json
from pysearch.cli.games.options import (
    GameCommand,
    depth_option,
    game_argument,
    given,
    method_option,
    seconds_option,
    simulations_option,
    size_option,
    table_option,
    threads_option,
)
from pysearch.cli.outputs import force_option
from pysearch.engine.results import Method

if TYPE_CHECKING:
    from pysearch.cli.games.catalogue import Game
    from pysearch.engine import Analysis
    from pysearch.engine.matches import Record


@click.command("analyze", cls=GameCommand, epilog="Example: pysearch analyze tictactoe b2,b1")
@game_argument
@click.argument("written", metavar="[POSITION]", default="")
@size_option
@depth_option
@seconds_option(help="Think for this long. The default is 1, or no limit with --depth.")
@method_option
@simulations_option
@threads_option
@table_option
@click.option("--seed", type=int, help="Fix the simulations of a Monte Carlo search.")
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    help="Draw the tree to --depth in a .svg, .png, .pdf, .tex, .html, .txt or .json file.",
)
@force_option
@json_option
def command(
    name: str,
    written: str,
    size: int | None,
    depth: int | None,
    seconds: float | None,
    method: Method | None,
    simulations: int | None,
    threads: int | None,
    table: Path | None,
    seed: int | None,
    output: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Show the board and each move's value for the player to move.

    GAME is tictactoe, connect4, othello, checkers, chess, gomoku or my_game.py:name. A POSITION is
    its moves, such as e4,e5 or 4453, or a set-up board, such as a FEN.
    """
    if output and not depth:
        raise click.UsageError("--output draws the tree to a fixed depth, so give --depth too.")

    from pysearch.cli.games.catalogue import blaming, game_file, load_game
    from pysearch.cli.games.preparing import get_ready
    from pysearch.cli.games.tables import load_table
    from pysearch.cli.status import Status
    from pysearch.engine import Analysis, analyze

    with blaming(name):
        game = load_game(name, size)
        record = game.read(written)
        known = load_table(game, table)
        if output and depth:
            from pysearch.cli.drawings import draw_game

            inputs = [file for file in (game_file(name), table) if file]
            draw_game(
                record.position,
                depth,
                output,
                move_name=game.notation.name,
                inputs=inputs,
                force=force,
            )
        if game.is_large and depth is None and not record.over():  # or it would start as Python
            get_ready(record.position, "mcts" if simulations else method)
        with Status() as status:
            watch = partial(status.watch, "thinking")
            options = given(threads=threads, method=method, simulations=simulations, seed=seed)
            options |= given(table=known)
            analysis: Analysis[Any] = Analysis(None, 0, [], {}, {}, [], [], 0, True, 0, 0.0)
            if not record.repeated():  # which has drawn a game whose position still has moves
                options |= {"watch": watch, "history": record.history}
                analysis = analyze(record.position, depth, seconds, **options)
        if as_json:
            print_json({"position": game.write(record), **_fields(game, record.position, analysis)})
        else:
            _report(game, record, analysis)


def _fields(game: "Game", position: Any, analysis: "Analysis[Any]") -> dict[str, object]:
    name = partial(game.notation.name, position=position)
    return analysis._asdict() | {
        "move": name(analysis.move) if analysis.best else None,
        "best": [*map(name, analysis.best)],
        "values": {name(move): value for move, value in analysis.values.items()},
        "plies": {name(move): plies for move, plies in analysis.plies.items()},
        "solved": [*map(name, analysis.solved)],
        "line": [*game.notation.names(analysis.line, position)],
        "seconds": round(analysis.seconds, 6),
        "method": analysis.method,
        "visits": {name(move): visits for move, visits in analysis.visits.items()},
    }


def _report(game: "Game", record: "Record", analysis: "Analysis[Any]") -> None:
    from pysearch.cli.games.boards import best_first, count
    from pysearch.cli.screen import show

    position, last = record.position, record.moves[-1] if record.moves else None
    show(game.board.draw(position, last), "\n\n", game.board.outcome(record))
    if not analysis.values:
        return

    def meaning(move: Any) -> tuple[float, int | None, bool, int | None]:
        solved, visits = move in analysis.solved, analysis.visits.get(move)
        return analysis.values[move], analysis.plies.get(move), solved, visits

    ranked = best_first(analysis)
    if analysis.visits:  # a mean of few simulations says little
        ranked.sort(key=lambda move: (move in analysis.best, analysis.visits[move]), reverse=True)
    rows = []
    for (value, plies, solved, visits), moves in groupby(ranked, meaning):
        effort = "" if visits is None else f"{visits:>12,} visits"
        rows.append((game.board.verdict(value, plies, solved) + effort, [*moves]))
    width = max(len(verdict) for verdict, _ in rows)
    for verdict, alike in rows:
        names = ", ".join(game.notation.name(move, position) for move in alike)
        style = "bold" if alike[0] in analysis.best else ""
        show("  ", " " * (width - len(verdict)), verdict, "  ", (names, style))
    if analysis.line:
        show("Best line: ", ", ".join(game.notation.names(analysis.line, position)))
    else:  # a chance node
        mean = game.board.verdict(analysis.value, None, analysis.exact)
        show("These are for ", game.board.side(0), ", who can expect: ", mean)
    reach = "Monte Carlo" if analysis.visits else f"Depth {analysis.depth}"
    effort = f"{count(analysis.nodes, 'node', 'nodes')}, {analysis.seconds:.2f} s"
    show((f"{'Exact' if analysis.exact else reach}, {effort}", "dim"))
