"""What `run` and the two prompts share: their options, their Lisp, and how it shows values."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

import click

from lisp.common import Environment, Folder
from lisp.reader.source import Source
from pysearch.cli.outputs import check_outputs, force_option

Command = TypeVar("Command", bound=Callable[..., None])


def lisp_options(command: Command) -> Command:
    """Add --pair, --write and --force."""
    pair = click.option(
        "--pair", is_flag=True, default=None, help="Keep pysearch's own MAXIMIN and MINIMAX."
    )
    write = click.option(
        "--write",
        metavar="DIR",
        type=click.Path(exists=True, file_okay=False),
        help="Let the program write files inside this folder.",
    )
    return pair(write(force_option(command)))


def environment(
    files: Iterable[str],
    pair: bool | None,
    write: str | None,
    force: bool,
    arguments: Iterable[str] = (),
) -> Environment:
    """A Lisp that reads any file, and writes only where it is told, never over what it loads."""

    def protect(path: Path) -> None:
        check_outputs([path], [*files, *env.loaded], force)

    store = None if write is None else Folder(write, protect)
    env = Environment(
        input=sys.stdin, pair=pair or None, open=True, write=store, arguments=[*arguments]
    )
    return env


def print_values(env: Environment, source: Source) -> None:
    """Evaluate each form, and print its values on lines of their own."""
    for values in env.answers(source):
        env.output.fresh_line()
        env.output.write(" ;\n".join(values))
        env.output.fresh_line()
