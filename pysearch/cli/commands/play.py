"""`pysearch play`: a game at the console."""

import math

import click

from pysearch.cli.games.options import (
    depth_option,
    game_argument,
    seconds_option,
    size_option,
    threads_option,
)


@click.command("play", epilog="Example: pysearch play tictactoe --size 5 --first computer")
@game_argument
@click.argument("written", metavar="[POSITION]", default="")
@size_option
@click.option(
    "--first",
    type=click.Choice(["human", "computer"], case_sensitive=False),
    help="Who makes the next move. The default is human.",
)
@click.option("-2", "--two-people", is_flag=True, help="Play against another person.")
@click.option("-0", "--two-computers", is_flag=True, help="Watch the computer play itself.")
@depth_option
@seconds_option(help="Think this long for a move. The default is 1, or no limit with --depth.")
@click.option("--perfect", is_flag=True, help="Solve every move, however long it takes.")
@threads_option
@click.option("-t", "--thinking", is_flag=True, help="Show the computer's thinking.")
@click.option("--seed", type=int, help="Fix the choice among equally good moves.")
def command(
    name: str,
    written: str,
    size: int | None,
    first: str | None,
    two_people: bool,
    two_computers: bool,
    depth: int | None,
    seconds: float | None,
    perfect: bool,
    threads: int | None,
    thinking: bool,
    seed: int | None,
) -> None:
    """Play tic-tac-toe, Connect 4 or your own game.

    GAME is tictactoe, connect4 or my_game.py:name. A POSITION to go on from is written as its
    moves, such as b2,a1 or 4453. At your turn, type a move, or hint, undo or quit.
    """
    if two_people + two_computers + bool(first) > 1:
        raise click.UsageError("Give only one of --first, -2 and -0.")
    if perfect and (depth or seconds):
        raise click.UsageError("--perfect has no limit, so it cannot go with --depth or --seconds.")

    from pysearch.cli.games.catalogue import blaming, load_game
    from pysearch.cli.games.console_game import Match
    from pysearch.cli.games.opponent import Opponent

    with blaming(name):
        game = load_game(name, size)
        position, moves = game.read(written)
        human = 1 - position.turn() if first == "computer" else position.turn()
        people = {0, 1} if two_people else set() if two_computers else {human}
        opponent = Opponent(game, depth, math.inf if perfect else seconds, threads, thinking, seed)
        again = ["pysearch", "play", name]
        for option, value in ("--size", size), ("--depth", depth), ("--seconds", seconds):
            again += [option, f"{value:g}"] if value else []
        again += ["--perfect"] * perfect + ["-2"] * two_people + ["-0"] * two_computers
        Match(game, moves, people, opponent.choose).run(again)
