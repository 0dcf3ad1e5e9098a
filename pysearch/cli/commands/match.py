"""`pysearch match`: many games between two players, and the score."""

import math
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pysearch.cli.console import json_option, notice, print_json
from pysearch.cli.games.options import (
    GameCommand,
    game_argument,
    pgn_option,
    size_option,
    threads_option,
)
from pysearch.cli.outputs import force_option

if TYPE_CHECKING:
    from pysearch.engine.matches import MatchResult

USUAL = "seconds=0.1"


@click.command(
    "match", cls=GameCommand, epilog="Example: pysearch match othello -a depth=4 -b depth=2"
)
@game_argument
@click.argument("written", metavar="[POSITION]", default="")
@click.option(
    "-a", metavar="PLAYER", default=USUAL, help=f"The first player. The default is {USUAL}."
)
@click.option("-b", metavar="PLAYER", default=USUAL, help="The second, with the same default.")
@click.option("-g", "--games", type=click.IntRange(1), default=100, help="The default is 100.")
@size_option
@threads_option
@click.option("--seed", type=int, help="Fix the openings, the dice and the choices among equals.")
@pgn_option
@force_option
@json_option
def command(
    name: str,
    written: str,
    a: str,
    b: str,
    games: int,
    size: int | None,
    threads: int | None,
    seed: int | None,
    output: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Play two players against each other, and give the score and Elo.

    GAME and POSITION are as for play. A PLAYER is search options, such as depth=4 or
    seconds=0.1,method=mcts or depth=3,estimate=my_file.py:name; or random; or a function from a
    position to a move, as my_file.py:name.
    """
    from pysearch.cli.games.catalogue import blaming, load_game
    from pysearch.cli.games.pgn_file import PgnFile
    from pysearch.cli.games.players import read_player
    from pysearch.cli.games.preparing import NOTICE, is_trivial
    from pysearch.cli.status import Status
    from pysearch.engine.marks import is_interpreted
    from pysearch.engine.matches import Record, match

    latest: MatchResult | None = None

    def watch(result: "MatchResult") -> None:
        nonlocal latest
        latest = result
        status.show(f"{len(result.games)}/{games}: {result}")

    with blaming(name), Status() as status:
        game = load_game(name, size)
        start = game.read(written).position
        file = PgnFile(game, output, force) if output else None
        first, second = read_player("-a", a), read_player("-b", b)
        searches = [player for player in (first, second) if isinstance(player, dict)]
        if is_trivial(game, start):
            for options in searches:
                options["interpret"] = True
        elif searches and not is_interpreted(start):
            notice(NOTICE)
        try:
            status.show(f"0/{games}")
            latest = match(start, first, second, games, seed=seed, threads=threads, watch=watch)
        finally:  # so that Ctrl-C keeps the games that were finished
            status.clear()
            if latest:
                _report(a, b, latest, as_json)
            if latest and file:
                names = (a, b), (b, a)
                file.add((Record(start, one.moves), *names[one.seats[0]]) for one in latest.games)


def _report(a: str, b: str, result: "MatchResult", as_json: bool) -> None:
    if not as_json:
        return click.echo(f"{a} against {b}: {result}")
    elo, low, high = (
        round(x, 1) if math.isfinite(x) else None for x in (result.elo, *result.interval)
    )
    counts = {"wins": result.wins, "draws": result.draws, "losses": result.losses}
    rating = {"score": result.score, "elo": elo, "interval": [low, high]}
    return print_json({"a": a, "b": b, "games": len(result.games), **counts, **rating})
