"""`pysearch solve`: the outcome of perfect play, for a few positions or a file of them."""

import sys
from contextlib import closing
from io import BufferedIOBase
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pysearch.cli.console import json_option, notice
from pysearch.cli.games.options import (
    GameCommand,
    game_argument,
    memory_option,
    seconds_option,
    size_option,
    table_option,
    threads_option,
)

if TYPE_CHECKING:
    from pysearch.engine import Progress


@click.command("solve", cls=GameCommand, epilog="Example: pysearch solve connect4 4453 --json")
@game_argument
@click.argument("written", metavar="[POSITION]...", nargs=-1)
@click.option(
    "-f", "--file", type=click.File("rb"), help="Read one position a line; - for standard input."
)
@size_option
@click.option("--value-only", is_flag=True, help="Skip how soon, which can be far quicker.")
@seconds_option(help="Give up on a position after this long. The default is never.")
@threads_option
@memory_option
@table_option
@click.option("--scheduler", metavar="ADDRESS", help="Solve on this Dask cluster.")
@json_option
def command(
    name: str,
    written: tuple[str, ...],
    file: BufferedIOBase | None,
    size: int | None,
    value_only: bool,
    seconds: float | None,
    threads: int | None,
    memory: int | None,
    table: Path | None,
    scheduler: str | None,
    as_json: bool,
) -> None:
    """Say who wins with perfect play, how soon, and by which move.

    GAME and POSITION are as for play, such as connect4 4453;
    with none, the game is solved from its start. In a file, a # comment or a
    score may follow the position. A bad position is reported, and the rest go on.
    """
    if table and scheduler:
        raise click.UsageError("--table is a local file, so it cannot go with --scheduler.")

    from pysearch.cli.games.catalogue import blaming
    from pysearch.cli.solving.batch import on_this_machine
    from pysearch.cli.solving.cluster import on_cluster
    from pysearch.cli.solving.job import Failure, Job
    from pysearch.cli.solving.position_file import requests_in, typed
    from pysearch.cli.status import Status

    job = Job(
        name, size, seconds, threads, as_json, value_only=value_only, table=table, memory=memory
    )
    requests = chain(map(typed, written), requests_in(file) if file else [])
    if not (written or file):
        requests = chain([typed("")])
    done = failed = 0

    def watch(progress: "Progress") -> None:
        status.watch(f"solving position {done + 1:,}", progress)

    with blaming(name), Status() as status:
        job.known()  # a game or a table that will not load is one error, not one for each position
        if scheduler:
            answers = on_cluster(job, requests, scheduler)
        else:
            answers = on_this_machine(job, requests, watch if status.visible else None)
        with closing(answers):
            for done, answer in enumerate(answers, 1):
                stream = sys.stdout
                if isinstance(answer, Failure):
                    stream, failed = sys.stderr, failed + 1
                if status.visible and stream.isatty():
                    status.clear()
                stream.write(f"{answer}\n")  # in one piece, so that Ctrl-C cannot split it
                stream.flush()
                if status.visible:
                    status.show(f"{done:,} positions done")
    if not done:
        notice("there are no positions in the file")
    if failed:
        raise click.exceptions.Exit(2)
