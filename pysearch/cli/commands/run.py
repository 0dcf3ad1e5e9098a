"""`pysearch run`: load Lisp files, and print the values of some forms."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

import click

from lisp.common import Environment, Folder, Quit, is_document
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


class _WithArguments(click.Command):
    """Keeps what follows `--` for the program."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        end = args.index("--") if "--" in args else len(args)
        ctx.meta["arguments"] = args[end + 1 :]
        return super().parse_args(ctx, args[:end])


@click.command(
    "run",
    cls=_WithArguments,
    epilog='Example: pysearch run hw5.lsp assignment5.txt -e "(maximin tree34 -999 999)"',
)
@click.argument(
    "files", metavar="[FILE]... [-- ARG...]", nargs=-1, type=click.Path(allow_dash=True)
)
@click.option(
    "-e", "--eval", "forms", metavar="FORM", multiple=True, help="Then print this form's value."
)
@lisp_options
def command(
    files: tuple[str, ...],
    forms: tuple[str, ...],
    pair: bool | None,
    write: str | None,
    force: bool,
) -> None:
    """Run Common Lisp files in order, in one environment.

    A .txt file is taken for a handout, and only its definitions are loaded. MAXIMIN and MINIMAX
    are there already, unless a file defines a function. Each ARG is a string in *ARGS*.
    """
    if not files and not forms:
        raise click.UsageError("give a FILE to load, or -e FORM")
    env = environment(files, pair, write, force, click.get_current_context().meta["arguments"])
    try:
        env.load_all([(_source(file), is_document(file)) for file in files])
        for form in forms:
            print_values(env, Source(form, "<argument>"))
    except Quit as stop:
        sys.exit(stop.status)
    finally:
        env.output.fresh_line()
        env.output.flush()


def _source(file: str) -> Source:
    return Source.read(sys.stdin.buffer, "<stdin>") if file == "-" else Source.open(file)
