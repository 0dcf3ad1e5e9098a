"""`pysearch play`: a game at the console."""

import math
from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from pysearch.cli.games.options import (
    GameCommand,
    depth_option,
    game_argument,
    given,
    method_option,
    pgn_option,
    seconds_option,
    simulations_option,
    size_option,
    table_option,
    threads_option,
)
from pysearch.cli.outputs import force_option
from pysearch.engine.results import Method

if TYPE_CHECKING:
    from pysearch.cli.games.boards import Board


@click.command("play", cls=GameCommand, epilog="Example: pysearch play chess --first computer")
@game_argument
@click.argument("written", metavar="[POSITION]", default="")
@size_option
@click.option(
    "--first",
    type=click.Choice(["human", "computer"], case_sensitive=False),
    help="Who makes the next move. The default is human.",
)
@click.option("-2", "--two-people", is_flag=True, help="Let people play every side.")
@click.option("-0", "--two-computers", is_flag=True, help="Watch the computer play itself.")
@click.option(
    "--human",
    "humans",
    metavar="SIDE",
    multiple=True,
    help="A side that a person plays, by name or number from 0. Repeat it for more.",
)
@depth_option
@seconds_option(help="Think this long for a move. The default is 1, or no limit with --depth.")
@click.option("--perfect", is_flag=True, help="Solve every move, however long it takes.")
@method_option
@simulations_option
@threads_option
@table_option
@click.option("-t", "--thinking", is_flag=True, help="Show the computer's thinking.")
@click.option("--seed", type=int, help="Fix the dice, and the choice among equally good moves.")
@pgn_option
@force_option
def command(
    name: str,
    written: str,
    size: int | None,
    first: str | None,
    two_people: bool,
    two_computers: bool,
    humans: tuple[str, ...],
    depth: int | None,
    seconds: float | None,
    perfect: bool,
    method: Method | None,
    simulations: int | None,
    threads: int | None,
    table: Path | None,
    thinking: bool,
    seed: int | None,
    output: Path | None,
    force: bool,
) -> None:
    """Play chess, Othello, your own game and more.

    GAME is tictactoe, connect4, othello, checkers, chess, gomoku or my_game.py:name. A POSITION to
    go on from is its moves, such as e4,e5 or 4453, or a set-up board, such as a FEN. At your turn,
    type a move, or hint, undo, redo or quit.
    """
    if two_people + two_computers + bool(first) + bool(humans) > 1:
        raise click.UsageError("Give only one of --first, --human, -2 and -0.")
    if perfect and (depth or seconds or simulations):
        raise click.UsageError(
            "--perfect has no limit, so it cannot go with --depth, --seconds or --simulations."
        )

    from pysearch.cli.games.catalogue import blaming, load_game
    from pysearch.cli.games.console_game import EVERYONE, ConsoleGame
    from pysearch.cli.games.opponent import Opponent
    from pysearch.cli.games.pgn_file import PgnFile
    from pysearch.cli.games.preparing import get_ready, is_trivial
    from pysearch.cli.games.tables import load_table

    limits = given(depth=depth, seconds=seconds, method=method, simulations=simulations)
    again = ["pysearch", "play", name]
    for option, value in (given(size=size) | limits | given(output=output, table=table)).items():
        again += [f"--{option}", f"{value:g}" if option == "seconds" else str(value)]
    options = limits | given(threads=threads, seconds=math.inf if perfect else None)
    with blaming(name):
        game = load_game(name, size)
        record = game.read(written)
        options |= given(table=load_table(game, table))
        file = PgnFile(game, output, force) if output else None
        people: Collection[int] = EVERYONE if two_people else ()
        if not (two_people or two_computers):
            people = _people(game.board, record.position, humans, first == "computer")
        if is_trivial(game, record.position):
            options["interpret"] = True
        elif not (two_people or record.over()):
            get_ready(record.position, "mcts" if simulations else method)
        computer = Opponent(game, options, thinking, seed)
        try:
            ConsoleGame(game, record, people, computer).run(again + ["--perfect"] * perfect)
        finally:
            if file and record.moves:
                white, black = ("Human" if side in people else "pysearch" for side in (0, 1))
                file.add([(record, white, black)])


def _people(board: "Board", position: Any, humans: tuple[str, ...], second: bool) -> set[int]:
    """The named sides; or else the next to move once any dice are rolled, or the other."""
    from random import Random

    from pysearch.engine.matches.openings import count_players
    from pysearch.engine.matches.record import is_chance, random_move

    if not humans:
        dice = Random(0)
        while is_chance(position) and len(position.moves()):
            position = position.play(random_move(position, dice))
        return {int(position.turn() == 0) if second else position.turn()}
    sides = range(max(count_players(position, Random(0)), len(board.names)))
    names = {name: side for side in sides for name in (board.name(side).lower(), str(side))}
    if unknown := [human for human in humans if human.lower() not in names]:
        choices = ", ".join(f"{side} ({board.name(side)})" for side in sides)
        raise click.UsageError(f"--human {unknown[0]} names no side; the sides are {choices}.")
    return {names[human.lower()] for human in humans}
