"""`pysearch run`: load Lisp files, and print the values of some forms."""

import sys

import click

from lisp.common import Quit, is_document
from lisp.reader.source import Source
from pysearch.cli.prompts.session import environment, lisp_options, print_values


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
