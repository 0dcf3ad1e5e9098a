"""`pysearch run`: load Lisp files, and print the values of some forms."""

import sys

import click

from lisp.common import Environment, Quit
from lisp.reader.source import Source


def print_values(env: Environment, source: Source) -> None:
    """Evaluate each form, and print its values on lines of their own."""
    for values in env.answers(source):
        env.output.fresh_line()
        env.output.write(" ;\n".join(values))
        env.output.fresh_line()


@click.command(
    "run", epilog='Example: pysearch run hw5.lsp assignment5.txt -e "(maximin tree34 -999 999)"'
)
@click.argument("files", metavar="[FILE]...", nargs=-1, type=click.Path(allow_dash=True))
@click.option(
    "-e", "--eval", "forms", metavar="FORM", multiple=True, help="Then print this form's value."
)
def command(files: tuple[str, ...], forms: tuple[str, ...]) -> None:
    """Run Common Lisp files in order, in one environment.

    A .txt file is taken for a handout, and only its definitions are loaded. MAXIMIN and MINIMAX
    are there already, until a file defines its own.
    """
    if not files and not forms:
        raise click.UsageError("give a FILE to load, or -e FORM")
    env = Environment(input=sys.stdin)
    try:
        for file in files:
            if file == "-":
                env.load(Source.read(sys.stdin.buffer, "<stdin>"))
            else:
                env.load_file(file)
        for form in forms:
            print_values(env, Source(form, "<argument>"))
    except Quit as stop:
        sys.exit(stop.status)
    finally:
        env.output.fresh_line()
        env.output.flush()
